// Prints the line with which a client begins.
#include <iostream>

#include <nim/protocol/codec.hpp>

int main() { std::cout << nim::protocol::encode(nim::protocol::Hello{.name = "Ada"}); }
