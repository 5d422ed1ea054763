#pragma once

// For sources that use Asio or Beast themselves; never include this from a header. Start an
// operation with a callback that notifies a Signal, and wait on that.

#include <boost/asio/io_context.hpp>

namespace framegate {

boost::asio::io_context& event_loop();

}  // namespace framegate
