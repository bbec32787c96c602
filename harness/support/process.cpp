#include "harness/support/process.hpp"

#include "harness/support/error.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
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

pid_t spawn(const std::vector<std::string>& arguments, const std::filesystem::path& folder, int out, int err) {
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
    if (!folder.empty()) {
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    }
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv.front(), &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw InputError(fmt::format("{}: cannot run: {}", arguments.front(), std::generic_category().message(error)));
    }
    return child;
}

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
void collectOutput(pid_t child, int out, int err, Clock::time_point deadline, std::size_t errorBytes,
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
        for (std::size_t stream = 0; stream < pipes.size(); ++stream) {
            if (pipes[stream].revents == 0) {
                continue;
            }
            const ssize_t count = read(pipes[stream].fd, buffer.data(), buffer.size());
            if (count > 0) {
                texts[stream]->append(buffer.data(), count);
            } else if (count == 0 || errno != EINTR) {
                pipes[stream].fd = -1;
            }
        }
        if (errorBytes != 0 && result.err.size() > errorBytes) {
            kill(child, SIGKILL);
            return;
        }
    }
}

/// A program may close its output and go on running, so the deadline holds here too.
void awaitExit(pid_t child, Clock::time_point deadline, ProcessResult& result) {
    constexpr std::chrono::microseconds pause{200};
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (!result.timedOut && Clock::now() >= deadline) {
            result.timedOut = true;
            kill(child, SIGKILL);
        }
        std::this_thread::sleep_for(pause);
    }
    result.exitCode = WIFEXITED(status) ? WEXITSTATUS(status) : signalExitBase + WTERMSIG(status);
}

} // namespace

ProcessResult runProcess(const std::vector<std::string>& arguments, const ProcessOptions& options) {
    Pipe out;
    Pipe err;
    const pid_t child = spawn(arguments, options.folder, out.writeEnd(), err.writeEnd());
    impose(options.budget, child);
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
    std::string quoted = "'";
    for (const char letter : word) {
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    }
    return quoted + "'";
}

} // namespace kernelpin::support
