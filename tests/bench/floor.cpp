// The least that a durable server can do for nim_load: one read and two writes a move, and one flush for all
// the moves that arrive together. It parses nothing and knows no rules, so what it costs is what the kernel
// costs.
//
//   nim_floor LOG_FILE
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

namespace {

constexpr int moves_per_game = 75;
constexpr std::size_t usual_state_bytes = 400;
constexpr std::size_t logged_move_bytes = 16;
constexpr std::size_t first_code = 100'000;

void require(bool holds, const char* what) {
    if (holds) return;
    std::perror(what);
    std::exit(1);
}

/// A ring in a file that is written in full first, so that a flush never has to grow it.
class MoveFile {
public:
    explicit MoveFile(const char* path) : file_{::open(path, O_CREAT | O_WRONLY, 0600)} {
        const std::string zeros(ring_bytes + (1 << 20), '\0');
        require(file_ >= 0 && ::write(file_, zeros.data(), zeros.size()) >= 0 && ::fsync(file_) == 0, path);
    }

    void add_move() { unflushed_.append(logged_move_bytes, 'm'); }

    void flush() {
        if (unflushed_.empty()) return;
        require(
            ::pwrite(file_, unflushed_.data(), unflushed_.size(), offset_) >= 0 && ::fdatasync(file_) == 0,
            "flush");
        offset_ = (offset_ + std::ssize(unflushed_)) % ring_bytes;
        unflushed_.clear();
    }

private:
    static constexpr off_t ring_bytes = 8 << 20;

    int file_;
    off_t offset_ = 0;
    std::string unflushed_;
};

class Relay {
public:
    explicit Relay(const char* log_path) : log_{log_path} {}

    void handle(int socket, std::string_view text) {
        std::size_t& index = room_of_socket_[static_cast<std::size_t>(socket)];
        if (text.starts_with(R"({"type":"move")")) {
            ++rooms_[index].ply;
            log_.add_move();
        } else if (text.starts_with(R"({"type":"again")")) {
            if (++rooms_[index].asked_again < 2) return;
            rooms_[index] = Room{rooms_[index].sockets, rooms_[index].game + 1};
        } else if (const std::size_t at = text.find(R"("code":")"); at != std::string_view::npos) {
            index = std::stoul(std::string{text.substr(at + 8, 6)}) - first_code;
            rooms_[index].sockets[1] = socket;
        } else {
            if (text.find(R"("create")") != std::string_view::npos) index = create(socket);
            return;
        }
        broadcast(rooms_[index]);
    }

    void flush_and_send() {
        log_.flush();
        for (const auto& [socket, text] : outbox_) ::send(socket, text.data(), text.size(), MSG_NOSIGNAL);
        outbox_.clear();
    }

private:
    struct Room {
        std::array<int, 2> sockets;
        int game = 1;
        int ply = 0;
        int asked_again = 0;
    };

    std::size_t create(int socket) {
        outbox_.emplace_back(
            socket, R"({"type":"joined","room":")" + std::to_string(first_code + rooms_.size()) + "\"}\n");
        rooms_.push_back(Room{{socket, -1}});
        return rooms_.size() - 1;
    }

    void broadcast(const Room& room) {
        std::string state = R"({"type":"state","room":"000000","status":")";
        state.append(room.ply == moves_per_game ? R"(over","loser":)" : R"(playing","turn":)");
        state.append(std::to_string((room.game + room.ply + 1) % 2 + 1));
        state.append(R"(,"game":)").append(std::to_string(room.game));
        state.append(R"(,"ply":)").append(std::to_string(room.ply));
        state.resize(usual_state_bytes, ' ');
        state += "}\n";
        for (const int socket : room.sockets) outbox_.emplace_back(socket, state);
    }

    MoveFile log_;
    std::vector<Room> rooms_;
    std::vector<std::size_t> room_of_socket_ = std::vector<std::size_t>(1 << 20);
    std::vector<std::pair<int, std::string>> outbox_;
};

int listen_on_a_free_port() {
    const int listener = ::socket(AF_INET, SOCK_STREAM, 0);
    const int on = 1;
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    ::setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    require(::bind(listener, any_address, size) == 0 && ::listen(listener, SOMAXCONN) == 0 &&
                ::getsockname(listener, any_address, &size) == 0,
            "listen");
    std::printf("Listening on port %d\n", ntohs(address.sin_port));
    std::fflush(stdout);
    return listener;
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return std::fputs("Usage: nim_floor LOG_FILE\n", stderr), 2;
    Relay relay{argv[1]};
    const int listener = listen_on_a_free_port();
    const int poller = ::epoll_create1(0);
    const auto watch = [poller](int socket) {
        epoll_event event{EPOLLIN, {.fd = socket}};
        ::epoll_ctl(poller, EPOLL_CTL_ADD, socket, &event);
    };
    watch(listener);
    std::array<char, 4096> buffer{};
    for (std::array<epoll_event, 1024> events{};; relay.flush_and_send()) {
        const int ready = ::epoll_wait(poller, events.data(), events.size(), -1);
        for (int at = 0; at < ready; ++at) {
            const int socket = events[static_cast<std::size_t>(at)].data.fd;
            if (socket == listener)
                watch(::accept(listener, nullptr, nullptr));
            else if (const ssize_t size = ::read(socket, buffer.data(), buffer.size()); size > 0)
                relay.handle(socket, {buffer.data(), static_cast<std::size_t>(size)});
            else
                ::close(socket);
        }
    }
}
