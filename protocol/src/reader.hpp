// Reads typed values out of parsed JSON, converting nothing quietly. Included by decode.cpp alone.
#pragma once

#include <algorithm>
#include <cmath>

#include <nim/protocol/codec.hpp>

#include "assignment_fields.hpp"
#include "event_fields.hpp"
#include "json_tree.hpp"

namespace nim::protocol {

/// The whole numbers that every JSON library holds exactly.
inline constexpr Range exact_range{-(std::int64_t{1} << 53) + 1, (std::int64_t{1} << 53) - 1};
inline constexpr std::size_t max_id_bytes = 64;

/// Reads one JSON value. The first fault is kept in `fault`, and names the field by its path.
class Reader {
public:
    Reader(const Json& json, std::optional<Error>& fault) : json_{json}, fault_{fault} {}

    void required(std::string_view name, auto& value, auto... range) {
        if (const Json* found = find(name))
            child(name, *found).read(value, range...);
        else
            child(name, json_).fail(Reason::bad_request, "is missing");
    }

    void optional(std::string_view name, auto& value, auto... range) {
        if (const Json* found = find(name)) child(name, *found).read(value, range...);
    }

    void nullable(std::string_view name, auto& value) { optional(name, value); }

private:
    using Kind = Json::Kind;

    /// An unknown field's name is quoted only if it is short and plain.
    static bool is_plain(const std::string& name) {
        return name.size() <= 32 && std::ranges::all_of(name, [](char c) { return c >= ' ' && c <= '~'; });
    }

    /// Of two fields with one name, the last counts.
    [[nodiscard]] const Json* find(std::string_view name) const {
        const Json* found = nullptr;
        json_.for_each_member([&](const Json& member) {
            // Most names have four letters, so the first one saves a call to memcmp.
            if (member.key[0] == name.front() && member.key == name) found = &member;
        });
        return found == nullptr || found->is(Kind::null) ? nullptr : found;
    }

    [[nodiscard]] Reader child(std::string_view name, const Json& json) const {
        Reader reader{json, fault_};
        reader.parent_ = this;
        reader.name_ = name;
        reader.wrong_value_ = wrong_value_;
        return reader;
    }

    [[nodiscard]] std::string path() const {
        const std::string above = parent_ != nullptr ? parent_->path() : "";
        return above + (above.empty() || name_.empty() ? "" : ".") + std::string{name_};
    }

    void fail(Reason reason, const std::string& complaint) {
        if (!fault_)
            fault_ = Error{reason, (name_.empty() ? "Each entry of " : "") + path() + " " + complaint + "."};
    }

    bool expect(bool has_type, std::string_view expected) {
        if (!has_type) fail(Reason::bad_request, "must be " + std::string{expected});
        return has_type;
    }

    void read(bool& value) {
        if (expect(json_.is(Kind::boolean), "true or false")) value = json_.truth;
    }

    void read(std::string& value) {
        if (expect(json_.is(Kind::string), "a string")) value = json_.text;
    }

    void read(std::int64_t& value, Range range = exact_range) {
        const double number = json_.is(Kind::number) ? json_.number : 0.5;
        const bool is_whole = std::trunc(number) == number;
        if (is_whole && number >= static_cast<double>(range.min) &&
            number <= static_cast<double>(range.max)) {
            value = static_cast<std::int64_t>(number);
            return;
        }
        // The rules have narrower ranges of their own, and `find_fault` names them.
        if (is_whole && wrong_value_ == Reason::bad_rules) {
            value = number < 0 ? range.min : range.max;
            return;
        }
        const std::string bounds = " from " + std::to_string(range.min) + " to " + std::to_string(range.max);
        fail(Reason::bad_request, "must be a whole number" + (is_whole ? bounds : ""));
    }

    void read(int& value, Range range = {}) {
        std::int64_t wide = value;
        read(wide, range);
        value = static_cast<int>(wide);
    }

    void read(Pile& pile) { read(pile.number); }

    void read(Seat& seat) {
        int number = 1;
        read(number, Range{1, 2});
        seat = static_cast<Seat>(number);
    }

    void read(Code& code) {
        std::string text;
        read(text);
        const auto parsed = Code::parse(text);
        if (expect(parsed.has_value(), "a code")) code = *parsed;
    }

    void read(Starter& starter) {
        if (json_.text == "random")
            starter = Starter::random;
        else if (expect(json_.number == 1 || json_.number == 2, "1, 2 or \"random\""))
            starter = json_.number == 1 ? Starter::first_seat : Starter::second_seat;
    }

    void read(RequestId::value_type& id) {
        if (json_.integer)
            id = *json_.integer;
        else if (json_.is(Kind::number))
            read(id.emplace<std::int64_t>());
        else if (json_.is(Kind::string) && json_.text.size() <= max_id_bytes)
            id = json_.text;
        else
            fail(Reason::bad_request,
                 "must be a whole number, or a string of up to " + std::to_string(max_id_bytes) + " bytes");
    }

    void read(Deal& deal) {
        if (json_.is(Kind::list)) return read(deal.emplace<Piles>());
        if (!expect(json_.is(Kind::object), "a list of sizes, or an object with count, min and max")) return;
        fields(*this, deal.emplace<RandomDeal>());
        allow_only({"count", "min", "max"});
    }

    void read(Rules& rules) {
        if (!expect(json_.is(Kind::object), "an object")) return;
        wrong_value_ = Reason::bad_rules;
        optional("piles", rules.piles);
        if (const Json* take = find("take"); take != nullptr && take->is(Kind::list)) {
            rules.take = Take::listed;
            required("take", rules.counts);
        } else {
            optional("take", rules.take);
        }
        optional("last_stone", rules.last_stone);
        allow_only({"piles", "take", "last_stone"});
    }

    /// A misspelt rule must not quietly give another game than the one that was meant.
    void allow_only(std::initializer_list<std::string_view> known) {
        json_.for_each_member([&](const Json& member) {
            if (std::ranges::find(known, member.key) == known.end())
                fail(Reason::bad_rules,
                     "has an unknown field" + (is_plain(member.key) ? " \"" + member.key + "\"" : ""));
        });
    }

    template <class T>
    void read(std::optional<T>& value, auto... range) {
        if (!json_.is(Kind::null)) read(value.emplace(), range...);
    }

    template <class T>
    void read(std::vector<T>& values, auto... range) {
        if (!expect(json_.is(Kind::list), "a list")) return;
        json_.for_each_member(
            [&](const Json& entry) { child("", entry).read(values.emplace_back(), range...); });
    }

    template <class T>
    void read(PerSeat<T>& values) {
        std::vector<T> both;
        read(both);
        if (expect(both.size() == 2, "a list of two"))
            values = {std::move(both.front()), std::move(both.back())};
    }

    template <Spelled E>
    void read_word(E& value) {
        const auto known = json_.is(Kind::string) ? from_word<E>(json_.text) : std::nullopt;
        if (known) {
            value = *known;
            return;
        }
        if constexpr (requires { E::unknown; }) {
            value = E::unknown;
            if (json_.is(Kind::string)) return;
        }
        fail(json_.is(Kind::string) ? wrong_value_ : Reason::bad_request,
             "must be one of " + all_words<E>() + (std::is_same_v<E, Take> ? ", or a list of counts" : ""));
    }

    template <class T>
    void read(T& value) {
        if constexpr (Spelled<T>)
            read_word(value);
        else if (expect(json_.is(Kind::object), "an object"))
            fields(*this, value);
    }

    const Json& json_;
    std::optional<Error>& fault_;
    const Reader* parent_ = nullptr;
    std::string_view name_;
    Reason wrong_value_ = Reason::bad_request;
};

}  // namespace nim::protocol
