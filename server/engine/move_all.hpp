#pragma once

#include <iterator>
#include <vector>

namespace nim::server {

/// Appends to `to`, and leaves `from` empty with its capacity.
template <class T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
    from.clear();
}

}  // namespace nim::server
