import Foundation
import Testing

@testable import HostSystem

struct DurableProcessTests {
    private func start(_ script: String, in home: String, patience: Duration = .seconds(600)) async throws
        -> DurableProcess
    {
        let command = Command(path: "/bin/sh", arguments: ["-c", script], environment: [:], directory: home)
        return try await .start(command, in: "\(home)/process", pidVariable: "PARENT", patience: patience)
    }

    @Test func aLongLineThatWasBegunIsFinishedBeforeTheNextWriterStarts() async throws {
        try await withScratchFolder { home in
            mkfifo("\(home)/gate", 0o600)
            let first = try await start("read go <gate; head -n 2 | wc -c", in: home)
            first.note(isWorking: true)
            first.write([UInt8](repeating: 0x61, count: 20 << 20) + [0x0A])
            await first.detach()

            let second = await DurableProcess.attach(to: first.handle, in: "\(home)/process", from: 0)
            second.write(Array("b\n".utf8))
            await offload {
                let gate = open("\(home)/gate", O_WRONLY)
                Descriptor.write([0x0A], to: gate)
                close(gate)
            }
            var output: [UInt8] = []
            for await case .output(let bytes) in second.events { output += bytes }
            #expect(String(decoding: output, as: UTF8.self).filter(\.isNumber) == "\((20 << 20) + 3)")
        }
    }

    @Test func aWorkingProcessThatNobodyTakesBackIsEnded() async throws {
        try await withScratchFolder { home in
            let process = try await start("echo up; exec sleep 99", in: home, patience: .seconds(1))
            process.note(isWorking: true)
            for await case .output in process.events { break }
            await process.detach()
            #expect(await waitUntil(within: .seconds(20)) { process.handle.leader?.isRunning == false })
        }
    }

    /// A server that is killed between starting the two leaves the same state.
    @Test func aProgramWithNeitherServerNorRecorderSeesTheEndOfItsInput() async throws {
        try await withScratchFolder { home in
            let process = try await start("echo up; read line", in: home)
            defer { process.handle.leader?.signal(SIGKILL) }
            process.note(isWorking: true)
            for await case .output in process.events { break }
            await process.detach()
            kill(-(try #require(process.handle.recorder)).pid, SIGKILL)
            #expect(await waitUntil(within: .seconds(10)) { process.handle.leader?.isRunning == false })
        }
    }

    #if os(Linux)
        @Test func whatAKilledProgramHadOnlyJustStartedEndsWithIt() async throws {
            try await withScratchFolder { home in
                let script = #"sleep 0.1; PARENT=$$ setsid sh -c 'echo $$; kill -9 $PARENT; exec sleep 60' & wait"#
                var output: [UInt8] = []
                for await case .output(let bytes) in try await start(script, in: home).events { output += bytes }
                let stray = try #require(Int32(String(decoding: output.dropLast(), as: UTF8.self)))
                #expect(await waitUntil(within: .seconds(5)) { ProcessIdentity(pid: stray) == nil })
            }
        }
    #endif
}
