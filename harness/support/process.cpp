#include "harness/support/process.hpp"

#include "harness/support/error.hpp"
#include "harness/support/leftovers.hpp"
#include "harness/support/printable.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <thread>
#include <unistd.h>

namespace kernelpin::support {
namespace {

using Clock = std::chrono::steady_clock;

class Pipe {
public:
    Pipe() {
        if (pipe2(ends_.data(), O_CLOEXEC) != 0) {
            throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
        }
    }
    ~Pipe() {
        close(readEnd());
        closeWriteEnd();
    }
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;

    int readEnd() const { return ends_[0]; }
    int writeEnd() const { return ends_[1]; }
    void closeWriteEnd() {
        if (ends_[1] >= 0) {
            close(ends_[1]);
            ends_[1] = -1;
        }
    }

private:
    std::array<int, 2> ends_{};
};

pid_t spawn(const std::vector<std::string>& arguments, const ProcessOptions& options, int out, int err) {
    std::vector<char*> argv;
    argv.reserve(arguments.size() + 1);
    for (const std::string& argument : arguments) {
        argv.push_back(const_cast<char*>(argument.c_str()));
    }
    argv.push_back(nullptr);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    if (!options.folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());
    }
    // The signals that this process blocks for its clean-up must reach the program.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | (options.startsOthers ? POSIX_SPAWN_SETPGROUP : 0));
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv.front(), &actions, &attributes, argv.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw InputError(fmt::format("{}: cannot run: {}", arguments.front(), std::generic_category().message(error)));
    }
    return child;
}

/// A program that is running, with its process group if it has one.
class Child {
public:
    Child(const std::vector<std::string>& arguments, const ProcessOptions& options, int out, int err) {
        Leftovers leftovers;
        id_ = spawn(arguments, options, out, err);
        killable_ = options.startsOthers ? -id_ : id_;
        leftovers.addProcess(killable_);
    }
    ~Child() { Leftovers().dropProcess(killable_); }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    pid_t id() const { return id_; }
    void kill() const { ::kill(killable_, SIGKILL); }

private:
    pid_t id_ = 0;
    pid_t killable_ = 0;
};

/// posix_spawn cannot set limits, so they follow while the program is still being loaded.
void impose(const Budget& budget, pid_t child) {
    const auto lower = [child](auto resource, rlim_t most) {
        rlimit limit{};
        if (prlimit(child, resource, nullptr, &limit) == 0) {
            limit = {std::min(limit.rlim_cur, most), std::min(limit.rlim_max, most)};
            prlimit(child, resource, &limit, nullptr);
        }
    };
    for (const auto& [resource, most] : {std::pair{RLIMIT_CPU, budget.cpuSeconds},
                                         {RLIMIT_DATA, budget.memoryBytes},
                                         {RLIMIT_FSIZE, budget.fileBytes}}) {
        if (most != 0) {
            lower(resource, most);
            lower(RLIMIT_CORE, 0);
        }
    }
}

/// Reads both pipes until they close or the deadline passes.
void collectOutput(const Child& child, int out, int err, Clock::time_point deadline, std::size_t errorBytes,
                   ProcessResult& result) {
    std::array<pollfd, 2> pipes{{{out, POLLIN, 0}, {err, POLLIN, 0}}};
    const std::array<std::string*, 2> texts{&result.out, &result.err};
    std::vector<char> buffer(std::size_t{1} << 16);
    while ((pipes[0].fd >= 0 || pipes[1].fd >= 0) && Clock::now() < deadline) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        const auto wait = std::clamp<std::chrono::milliseconds>(left, {}, std::chrono::minutes(1));
        if (poll(pipes.data(), pipes.size(), static_cast<int>(wait.count())) <= 0) {
            continue;
        }
        bool isTrickle = true;
        for (std::size_t stream = 0; stream < pipes.size(); ++stream) {
            if (pipes[stream].revents == 0) {
                continue;
            }
            const ssize_t count = read(pipes[stream].fd, buffer.data(), buffer.size());
            isTrickle &= count > 0 && count < PIPE_BUF;
            if (count > 0) {
                texts[stream]->append(buffer.data(), count);
            } else if (count == 0 || errno != EINTR) {
                pipes[stream].fd = -1;
            }
        }
        if (errorBytes != 0 && result.err.size() > errorBytes) {
            child.kill();
            return;
        }
        // llvm-objdump writes a line at a time, and waking for each would cost as much as decoding it.
        if (isTrickle) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    // The program itself may have ended, and left another that holds its output open.
    if (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
        result.timedOut = true;
        child.kill();
    }
}

/// A program may close its output and go on running, so the deadline holds here too.
void awaitExit(const Child& child, Clock::time_point deadline, ProcessResult& result) {
    constexpr std::chrono::microseconds pause{200};
    int status = 0;
    while (waitpid(child.id(), &status, WNOHANG) == 0) {
        if (!result.timedOut && Clock::now() >= deadline) {
            result.timedOut = true;
            child.kill();
        }
        std::this_thread::sleep_for(pause);
    }
    result.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : signalExitBase + WTERMSIG(status);
}

} // namespace

ProcessResult runProcess(const std::vector<std::string>& arguments, const ProcessOptions& options) {
    Pipe out;
    Pipe err;
    const Child child(arguments, options, out.writeEnd(), err.writeEnd());
    impose(options.budget, child.id());
    out.closeWriteEnd();
    err.closeWriteEnd();

    ProcessResult result;
    const auto deadline = Clock::now() + options.timeLimit;
    collectOutput(child, out.readEnd(), err.readEnd(), deadline, options.budget.errorBytes, result);
    awaitExit(child, deadline, result);
    return result;
}

std::string shellWord(std::string_view word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(word);
    }
    if (plainName(word) != word) {
        // No report can show such a word as it is. In these quotes, the shell makes the bytes from their numbers.
        std::string escaped = "$'";
        for (const char letter : word) {
            escaped += plain.find(letter) != std::string_view::npos
                           ? std::string(1, letter)
                           : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
        }
        return escaped + "'";
    }
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

} // namespace kernelpin::support
