#include "tests/support/postgres.hpp"

#include <csignal>

#include <fmt/format.h>
#include <unistd.h>

namespace nim::test {
namespace {

constexpr uid_t nobody = 65534;

/// Debian keeps them off the PATH.
std::string postgres_program(const std::string& name) {
    std::error_code ignored;
    for (const auto& version : fs::directory_iterator{"/usr/lib/postgresql", ignored})
        if (fs::exists(version.path() / "bin/postgres")) return version.path() / "bin" / name;
    return name;
}

/// PostgreSQL refuses to run as root. It ends with the test, even if that is killed.
Words as_ordinary_user(const std::string& name) {
    const Words user = ::geteuid() == 0 ? Words{"--reuid=65534", "--regid=65534", "--clear-groups"} : Words{};
    return Words{"env", "--chdir=/", "LC_ALL=C", "setpriv", "--pdeathsig=QUIT"} + user +
           Words{postgres_program(name)};
}

std::string output_of(const Words& command) {
    const Outcome outcome = run(command);
    if (outcome.status != 0) throw std::runtime_error{"PostgreSQL: " + outcome.errors};
    return outcome.output;
}

}  // namespace

Postgres::Postgres() {
    write_file(folder_ / "password", password);
    for (const std::string& path : {folder_.path().string(), folder_ / "password"})
        if (::geteuid() == 0 && ::chown(path.c_str(), nobody, nobody) != 0)
            throw std::runtime_error{"cannot chown " + path};
    output_of(as_ordinary_user("initdb") + Words{"--no-sync", "--encoding=UTF8", "--username=nim",
                                                 "--auth=password", "--pwfile=" + folder_ / "password",
                                                 folder_ / "data"});
    start();
}

Postgres::~Postgres() {
    if (process_) stop();
}

void Postgres::start() {
    process_.emplace(as_ordinary_user("postgres") + Words{"-D", folder_ / "data", "-h", "127.0.0.1", "-p",
                                                          std::to_string(port_.number()), "-k", "", "-F",
                                                          "-c", "shared_buffers=16MB", "-c",
                                                          "log_min_error_statement=panic"});
    process_->error_line_after("ready to accept connections");
}

void Postgres::stop() {
    process_->signal(SIGQUIT);
    process_->wait();
    process_.reset();
}

std::string Postgres::url(std::string_view with_password) const {
    return fmt::format("postgresql://nim:{}@127.0.0.1:{}/postgres", with_password, port_.number());
}

std::string Postgres::ask(const std::string& sql) const {
    std::string rows = run_tool("psql", {"-XAtq", "-c", sql});
    if (rows.ends_with('\n')) rows.pop_back();
    return rows;
}

std::string Postgres::run_tool(const std::string& name, const Words& flags) const {
    return output_of(Words{postgres_program(name), "--dbname", url()} + flags);
}

}  // namespace nim::test
