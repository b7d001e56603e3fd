// Included by options.cpp alone, so that CLI11 is compiled once.
#pragma once

#include <charconv>
#include <functional>
#include <optional>
#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <nim/spelling.hpp>

namespace nim::server {

/// Declares each flag together with its environment variable.
class Flags {
public:
    /// Sets a value from its text, or says what the text should have been.
    using Setter = std::function<std::optional<std::string>(const std::string&)>;

    explicit Flags(CLI::App& app) : app_{app} {}

    void group(std::string name) { group_ = std::move(name); }

    CLI::Option* value(const std::string& flag, const std::string& type, const std::string& help,
                       Setter set) {
        const auto take = [flag, set = std::move(set)](const std::vector<std::string>& texts) {
            for (const std::string& text : texts)
                if (const auto wanted = set(text))
                    throw CLI::ValidationError{fmt::format("{} ({}) must be {}, not \"{}\"", flag,
                                                           variable_for(flag), *wanted, text)};
            return true;
        };
        CLI::Option* option = app_.add_option(flag, take, help)->type_name(type)->group(group_);
        return holds_service_link(variable_for(flag)) ? option : option->envname(variable_for(flag));
    }

    CLI::Option* text(const std::string& flag, const std::string& type, const std::string& help,
                      std::string& target) {
        return value(flag, type, help, [&target](const std::string& typed) -> std::optional<std::string> {
            target = typed;
            return typed.empty() ? std::optional{"given"} : std::nullopt;
        });
    }

    /// CLI11 would read 010 as octal, and 0x10 as hexadecimal.
    void number(const std::string& flag, const std::string& help, std::int64_t min, std::int64_t max,
                std::function<void(std::int64_t)> set) {
        value(flag, "N", help,
              [min, max, set = std::move(set)](const std::string& typed) -> std::optional<std::string> {
                  std::int64_t number = 0;
                  const auto [stop, error] =
                      std::from_chars(typed.data(), typed.data() + typed.size(), number);
                  if (error != std::errc{} || *stop != '\0' || number < min || number > max)
                      return "a whole number from " + std::to_string(min) + " to " + std::to_string(max);
                  set(number);
                  return std::nullopt;
              });
    }

    template <Spelled E>
    void word(const std::string& flag, const std::string& help, E& target) {
        value(flag, "WORD", help, [&target](const std::string& typed) -> std::optional<std::string> {
            const auto known = from_word<E>(typed);
            target = known.value_or(target);
            return known ? std::nullopt : std::optional{"one of " + all_words<E>()};
        });
    }

    void list(const std::string& flag, const std::string& type, const std::string& help, Setter add) {
        // CLI11's own splitting would take "," for a list of nothing, and `--allow` would then serve
        // everyone.
        value(flag, type, help,
              [add = std::move(add)](const std::string& typed) -> std::optional<std::string> {
                  if (typed.find_first_not_of(',') == std::string::npos) return add(typed);
                  std::istringstream items{typed};
                  for (std::string item; std::getline(items, item, ',');)
                      if (auto wanted = item.empty() ? std::nullopt : add(item)) return wanted;
                  return std::nullopt;
              })
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }

    void toggle(const std::string& flag, const std::string& help, bool& target) {
        app_.add_flag(flag, target, help)->envname(variable_for(flag))->group(group_);
    }

private:
    static std::string variable_for(const std::string& flag) {
        std::string name = "NIM" + flag.substr(1);
        for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
        return name;
    }

    /// For a Service named "nim" or "nim-metrics", Kubernetes sets NIM_PORT or NIM_METRICS_PORT to such a
    /// value as tcp://192.0.2.9:7777 in every pod. Docker's --link does the same.
    static bool holds_service_link(const std::string& variable) {
        const char* text = std::getenv(variable.c_str());
        if (text == nullptr || !variable.ends_with("_PORT")) return false;
        const std::string_view link = text;
        return link.starts_with("tcp://") || link.starts_with("udp://") || link.starts_with("sctp://");
    }

    CLI::App& app_;
    std::string group_;
};

}  // namespace nim::server
