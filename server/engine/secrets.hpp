// Tokens and keys. Only their hashes are kept.
#pragma once

#include <algorithm>
#include <functional>

#include <nim/random.hpp>

#include "server/engine/types.hpp"

namespace nim::server {

using SecretHash = std::array<std::uint8_t, 32>;
using Hasher = std::function<SecretHash(std::string_view secret)>;

/// The code, then 128 random bits. A secret thus says where to look for its hash.
[[nodiscard]] std::string draw_secret(const Code& code, Random& random);
[[nodiscard]] std::optional<Code> code_in(std::string_view secret);

/// Takes the same time wherever they differ.
[[nodiscard]] bool are_equal(const SecretHash& one, const SecretHash& another);

/// The number of the entrant or student whose `secret` has this hash. Zeros stand for none, and match nobody.
template <class Person>
[[nodiscard]] std::optional<int> number_with(const std::vector<Person>& people, SecretHash Person::* secret,
                                             const SecretHash& hash) {
    const auto found = std::ranges::find(people, hash, secret);
    return found == people.end() || hash == SecretHash{} ? std::nullopt : std::optional{found->number};
}

/// Hides nothing. For an engine whose records never leave the process.
[[nodiscard]] SecretHash plain_hash(std::string_view secret);

}  // namespace nim::server
