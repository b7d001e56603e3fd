#include <csignal>

#include <gmock/gmock.h>

#include "tests/support/running_server.hpp"

namespace nim::test {
namespace {

std::string replaced(std::string text, const std::map<std::string, std::string>& changes) {
    for (const auto& [from, to] : changes)
        for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
            text.replace(at, from.size(), to);
    return text;
}

TEST(Proxy, BehindTheDocumentedNginxTheLogSeesTheRealClient) {
    const std::string tools = source_file("build/tools/");
    if (!fs::exists(tools + "nginx")) GTEST_SKIP() << tools << "nginx is absent; scripts/setup unpacks it";
    // Clients are at 127.0.0.1, and nginx connects from 127.0.0.2.
    RunningServer server{{"--trusted-proxy", "127.0.0.2"}};
    const Certificate certificate;
    const ReservedPort https;
    const ReservedPort lines;
    const TempFolder folder;
    std::string scratch_paths = "http { access_log off;";
    for (const std::string kind : {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"})
        scratch_paths += kind + "_temp_path " + folder / kind + ";";
    write_file(folder / "nginx.conf",
               replaced(read_file(source_file("docs/nginx.conf")),
                        {{"/usr/lib/nginx/modules/", tools},
                         {"http {", scratch_paths},
                         {"listen 443", "listen 127.0.0.1:" + std::to_string(https.number())},
                         {"listen 7778", "listen 127.0.0.1:" + std::to_string(lines.number())},
                         {":7777;", ":" + std::to_string(server.port()) + "; proxy_bind 127.0.0.2;"},
                         {"/etc/ssl/nim/cert.pem", certificate.file()},
                         {"/etc/ssl/nim/key.pem", certificate.key()}}));
    Process nginx{{tools + "nginx", "-e", "stderr", "-c", folder / "nginx.conf", "-g",
                   "daemon off; master_process off; error_log stderr notice; pid " + folder / "pid" + ";"}};
    ASSERT_TRUE(eventually([&] { return fs::exists(folder / "pid") && !read_file(folder / "pid").empty(); }));

    Wire browser{
        https.number(), {true, true}, "Origin: https://nim.test:7777\r\nX-Forwarded-For: 192.0.2.7\r\n"};
    Wire console{lines.number()};
    browser.hello("Ada");
    console.hello("Bo");
    seat_together(browser, console, {});
    EXPECT_EQ(server.process().error_line_after("name=Ada address="), "127.0.0.1");
    EXPECT_EQ(server.process().error_line_after("name=Bo address="), "127.0.0.1");
}

}  // namespace
}  // namespace nim::test
