#include "json_tree.hpp"

#include <array>

#include <nlohmann/json.hpp>

namespace nim::protocol {
namespace {

constexpr std::size_t max_depth = 16;
/// Enough for a move.
constexpr std::size_t usual_values = 8;

/// Takes the parser's SAX events. Each returns whether to go on.
class TreeBuilder {
public:
    explicit TreeBuilder(JsonTree& tree) : tree_{tree} { tree_.reserve(usual_values); }

    [[nodiscard]] bool is_too_deep() const { return depth_ > max_depth; }

    bool key(const std::string& name) {
        tree_.emplace_back().key = name;
        has_key_ = true;
        return true;
    }

    bool null() {
        add(Json::Kind::null);
        return true;
    }

    bool boolean(bool truth) {
        add(Json::Kind::boolean).truth = truth;
        return true;
    }

    bool string(const std::string& text) {
        add(Json::Kind::string).text = text;
        return true;
    }

    bool number_float(double number, const std::string& /*text*/) { return add_number(number, std::nullopt); }
    bool number_integer(std::int64_t number) { return add_number(static_cast<double>(number), number); }

    bool number_unsigned(std::uint64_t number) {
        return number <= INT64_MAX ? number_integer(static_cast<std::int64_t>(number))
                                   : add_number(static_cast<double>(number), std::nullopt);
    }

    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                            const std::exception& /*error*/) {
        return false;
    }

private:
    Json& add(Json::Kind kind) {
        Json& value = std::exchange(has_key_, false) ? tree_.back() : tree_.emplace_back();
        value.kind = kind;
        return value;
    }

    bool add_number(double number, std::optional<std::int64_t> integer) {
        Json& value = add(Json::Kind::number);
        value.number = number;
        value.integer = integer;
        return true;
    }

    bool open(Json::Kind kind) {
        if (++depth_ > max_depth) return false;
        add(kind);
        opened_at_[depth_ - 1] = tree_.size() - 1;
        return true;
    }

    bool close() {
        const std::size_t start = opened_at_[--depth_];
        tree_[start].extent = static_cast<std::uint32_t>(tree_.size() - start);
        return true;
    }

    JsonTree& tree_;
    std::array<std::size_t, max_depth> opened_at_{};
    std::size_t depth_ = 0;
    bool has_key_ = false;
};

}  // namespace

std::optional<Error> parse_json(std::string_view line, JsonTree& tree) {
    TreeBuilder builder{tree};
    // The parser would take a NUL for the end of the line and ignore the rest.
    const bool has_nul = line.find('\0') != std::string_view::npos;
    if (!has_nul && nlohmann::json::sax_parse(line, &builder)) return std::nullopt;
    if (!builder.is_too_deep()) return Error{Reason::bad_json, "The line is not valid JSON in UTF-8."};
    return Error{Reason::bad_json,
                 "The JSON is nested deeper than " + std::to_string(max_depth) + " levels."};
}

}  // namespace nim::protocol
