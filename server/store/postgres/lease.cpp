#include "server/store/postgres/lease.hpp"

#include "server/store/postgres/schema.hpp"

namespace nim::server {
namespace {

constexpr Millis lease_patience{1000};

}  // namespace

Lease::Lease(std::string url) : url_{std::move(url)}, database_{url_, lease_patience} {
    claim_database(database_);
}

Leadership Lease::read() {
    Query row = database_.query(R"(
        SELECT term, host, port, secret, link_version,
               ceil(extract(epoch FROM expires - clock_timestamp()) * 1000)::bigint, oldest_leading_schema
        FROM nim_lease)");
    if (!row.step()) throw WrongDatabase{"it is damaged (the table nim_lease is empty)"};
    return {.term = Term{row.read_number().value_or(0)},
            .leader = {.host = row.read_text(),
                       .port = static_cast<std::uint16_t>(row.read_number().value_or(0)),
                       .secret = row.read_text(),
                       .link_version = static_cast<int>(row.read_number().value_or(0))},
            .time_left = Millis{row.read_number().value_or(0)},
            .may_lead = row.read_number().value_or(0) <= newest_schema()};
}

std::optional<Term> Lease::take_over(Term expired, const LeaderAddress& self) {
    database_.pipeline().set_waiting(
        {.patience = lease_patience, .on_delay = [this] { end_frozen_commit(); }});
    const std::int64_t term =
        database_.number(R"(
        UPDATE nim_lease
        SET term = term + 1, host = ?, port = ?, secret = ?, link_version = ?,
            expires = clock_timestamp() + ? * interval '1 millisecond'
        WHERE term = ? AND expires <= clock_timestamp() AND oldest_leading_schema <= ?
        RETURNING term)",
                         self.host, self.port, self.secret, self.link_version, duration.count(),
                         static_cast<std::int64_t>(expired), newest_schema());
    database_.pipeline().set_waiting({.patience = lease_patience});
    return term == 0 ? std::nullopt : std::optional{Term{term}};
}

/// A leader that froze in the middle of a commit holds the row's lock for ever: PostgreSQL's own timeout does
/// not fire within a pipeline. Other candidates, which only wait for that lock too, are spared.
void Lease::end_frozen_commit() try {
    PostgresDatabase second{url_, lease_patience};
    second.run(R"(
        SELECT pg_terminate_backend(blocker) FROM unnest(pg_blocking_pids(?::int)) AS blocker
        WHERE cardinality(pg_blocking_pids(blocker)) = 0
            AND EXISTS (SELECT 1 FROM nim_lease WHERE expires <= clock_timestamp()))",
               database_.pipeline().backend());
} catch (const WrongDatabase& refusal) {
    // It may be an administrator's, who will let go in time.
    throw StoreError{std::string{"another role's session holds the lease's row: "} + refusal.what()};
}

bool Lease::renew(Term term) {
    return database_.run(
               "UPDATE nim_lease SET expires = clock_timestamp() + ? * interval '1 millisecond' WHERE term = "
               "?",
               duration.count(), static_cast<std::int64_t>(term)) == 1;
}

void Lease::give_up(Term term) {
    database_.run("UPDATE nim_lease SET expires = clock_timestamp() WHERE term = ?",
                  static_cast<std::int64_t>(term));
}

}  // namespace nim::server
