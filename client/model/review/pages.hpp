#pragma once

#include <nim/protocol/replies.hpp>

namespace nim::client {

/// A long game's review comes in pages.
inline void append_page(std::optional<protocol::Review>& review, const protocol::Review& page) {
    if (review)
        review->moves.insert(review->moves.end(), page.moves.begin(), page.moves.end());
    else
        review = page;
    review->next = page.next;
}

}  // namespace nim::client
