#include "client/app/admin.hpp"

#include <iomanip>
#include <iostream>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <fmt/format.h>

#include <nim/protocol/text.hpp>

#include "client/app/prompt.hpp"

namespace nim::client {
namespace {

/// A connection that waits for each answer. It sends no pings, since the server would answer none during a
/// long erase.
class AdminConnection final : private Link::Listener {
public:
    explicit AdminConnection(const ServerAddress& address)
        : server_{fmt::format("{} port {}", address.host, address.port)},
          link_{make_remote_link(io_, address)} {
        link_->open(*this);
        await<protocol::Welcome>(std::chrono::seconds{20});
        is_greeted_ = true;
    }

    protocol::AdminAnswer ask(const protocol::Admin& request) {
        link_->send(request);
        const bool is_quick = request.action == protocol::AdminAction::list;
        return await<protocol::AdminAnswer>(std::chrono::minutes{is_quick ? 1 : 60});
    }

private:
    template <class Message>
    Message await(Millis timeout) {
        const auto deadline = std::chrono::steady_clock::now() + timeout;
        while (!reply_ && failure_.empty())
            if (io_.run_one_until(deadline) == 0) failure_ = "There is no answer from " + server_ + ".";
        if (!reply_) throw std::runtime_error{failure_};
        const protocol::Reply reply = *std::exchange(reply_, std::nullopt);
        if (const auto* message = std::get_if<Message>(&reply)) return *message;
        if (const auto* error = std::get_if<protocol::Error>(&reply))
            throw std::runtime_error{protocol::printable(error->message)};
        throw std::runtime_error{server_ + " does not answer like a Nim server."};
    }

    void link_opened() override { link_->send(protocol::Hello{protocol::version, "Operator"}); }

    void link_received(const protocol::Reply& reply) override {
        if (!reply_) reply_ = reply;
    }

    void link_failed(const std::string& cause) override {
        failure_ = is_greeted_ ? "The connection was lost before the answer. Run the command again." : cause;
    }

    std::string server_;
    boost::asio::io_context io_{1};
    std::unique_ptr<Link> link_;
    bool is_greeted_ = false;
    std::optional<protocol::Reply> reply_;
    std::string failure_;
};

/// As the server does, it passes over a byte-order mark and a CR that came with a key file.
std::string admin_key() {
    const char* variable = std::getenv("NIM_ADMIN_KEY");
    std::string key = variable != nullptr && *variable != '\0' ? variable : prompt_for_secret("Admin key:");
    if (key.starts_with("\xEF\xBB\xBF")) key.erase(0, 3);
    if (key.ends_with('\r')) key.pop_back();
    if (key.empty()) throw std::runtime_error{"No admin key was given. Type it, or set NIM_ADMIN_KEY."};
    if (protocol::printable(key) != key)
        throw std::runtime_error{"The admin key must be one line of UTF-8 text."};
    return key;
}

/// Names and titles are quoted, so that none can pass for two, or for another column.
void print_item(const protocol::AdminItem& item) {
    std::cout << fmt::format("{}  {:10}  {:8}", item.code.text(), protocol::printable(item.kind),
                             protocol::printable(item.status));
    if (item.title) std::cout << "  " << std::quoted(protocol::printable(*item.title)) << ':';
    for (const std::string& name : item.names) std::cout << "  " << std::quoted(protocol::printable(name));
    std::cout << '\n';
}

Exit list_all(AdminConnection& server, protocol::Admin request) {
    bool is_empty = true;
    do {
        const protocol::AdminAnswer page = server.ask(request);
        for (const protocol::AdminItem& item : page.items.value_or(std::vector<protocol::AdminItem>{})) {
            print_item(item);
            is_empty = false;
        }
        request.after = page.next;
    } while (request.after);
    if (!std::cout.flush()) return {1, "Cannot write to standard output."};
    return {0, is_empty ? "No room, tournament or assignment is in use." : ""};
}

std::string counted_records(const protocol::AdminAnswer& answer) {
    return fmt::format("{} record{}", answer.count.value_or(0), answer.count == 1 ? "" : "s");
}

/// It goes ahead even if no record holds the name, since unused space in the database still may.
Exit erase_name(AdminConnection& server, const AdminCommand& command) {
    protocol::Admin dry_run = command.request;
    dry_run.dry_run = true;
    const std::string found = counted_records(server.ask(dry_run));
    std::cout << "The name " << std::quoted(*dry_run.name) << " is in " << found << ".\n" << std::flush;
    if (!command.is_confirmed && !Answer{prompt_for_line("Erase it for good (y/n)?")}.is_yes())
        return {1, "Nothing was erased. To erase, answer y or add --yes."};
    return {0, "Erased it from " + counted_records(server.ask(command.request)) + "."};
}

}  // namespace

Exit administer(const ServerAddress& address, AdminCommand command) {
    protocol::Admin& request = command.request;
    request.key = admin_key();
    AdminConnection server{address};
    if (request.action == protocol::AdminAction::list) return list_all(server, request);
    if (request.action == protocol::AdminAction::erase) return erase_name(server, command);
    server.ask(request);
    return {0, "Closed " + *request.code + "."};
}

}  // namespace nim::client
