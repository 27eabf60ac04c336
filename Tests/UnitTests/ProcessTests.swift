import Foundation
import HostSystem
import Testing

struct ProcessTests {
    private func shell(_ script: String) -> Command {
        Command(path: "/bin/sh", arguments: ["-c", script], environment: ["PATH": "/usr/bin:/bin"], directory: "/")
    }

    @Test func aShellTakesAQuotedWordAsItStands() async throws {
        #expect(ShellWord.quotedIfNeeded("/home/me/my-app_1.0") == "/home/me/my-app_1.0")
        for word in ["two words", "it's", "'\u{301}", "$HOME `id` \\ *", "a\nb"] {
            let (output, _) = try await shell("printf %s \(ShellWord.quotedIfNeeded(word))").run(timeout: .seconds(20))
            #expect(output == word)
        }
    }

    /// Pipes that hang up just as they are let go of are what crashes Dispatch's own sources.
    @Test func manyShortProcessesAtOnceAllDeliverTheirOutput() async throws {
        try await withThrowingTaskGroup(of: Void.self) { group in
            for _ in 0..<8 {
                group.addTask {
                    for number in 0..<200 {
                        let (output, exit) = try await shell("printf \(number); printf e >&2; exit 3").run(
                            timeout: .seconds(20))
                        #expect((output, exit.errors, exit.status) == ("\(number)", "e", 3))
                    }
                }
            }
            try await group.waitForAll()
        }
    }

    @Test func aChildInheritsNoDescriptorAndCanBeEndedPolitely() async throws {
        let leak = fcntl(STDERR_FILENO, F_DUPFD, 200)
        defer { close(leak) }
        let (output, exit) = try await shell("test -e /dev/fd/\(leak) && echo leaked; exec sleep 60").run(
            timeout: .milliseconds(300))
        #expect((output, exit.status) == ("", -SIGTERM))
    }

    @Test func aProcessThatHasEndedIsNotMistakenForRunning() async throws {
        let child = try await ChildProcess.start(shell("sleep 60 & wait"))
        let leader = try #require(ProcessIdentity(pid: child.pid))
        #expect(await waitUntil(within: .seconds(10)) { leader.descendants.count == 1 })
        let family = [leader] + leader.descendants
        await child.stop()
        #expect(family.map(\.isRunning) == [false, false])
    }

}
