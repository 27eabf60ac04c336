import Foundation
import ILSSSH
import Testing

extension SSHLibraryTests {
    struct Terminal {
        @Test func theShellBehavesAsInTheTerminal() async throws {
            try await SSHServer.run { sshd in
                let shell = try await sshd.connect().openTerminal(columns: 91, rows: 27)
                try await shell.read(until: "ready$ ")
                try await colours(shell)
                try await resizing(shell)
                try await interrupting(shell)
                try await historyAndCompletion(shell)
                try await pasting(shell, on: sshd)
                try await vim(shell, on: sshd)
                try await gitPrompts(shell, on: sshd)
                shell.type("exit 7\r")
                while try await shell.read() != nil {}
                #expect(try await shell.exitStatus() == 7)
            }
        }

        @Test func workInTmuxIsStillThereAfterSSHDIsKilled() async throws {
            try await SSHServer.run { sshd in
                let (ssh, attach) = (try await sshd.connect(), "tmux new-session -A -s work")
                let before = try await ssh.openTerminal(columns: 80, rows: 24, command: attach)
                try await before.read(until: "ready$")
                before.type("kept=$((6 * 7)); echo set-$kept\r")
                try await before.read(until: "set-42")

                // Only sshd and the tmux client descend from the listener.
                try await sshd.kill()
                #expect(try await sshFailure { while try await before.read() != nil {} }.says("was lost"))
                #expect(await ssh.waitUntilClosed()?.isTemporary == true)
                #expect(try await sshFailure { try await sshd.connect() }.says("refused"))

                try await sshd.start()
                let after = try await sshd.connect().openTerminal(columns: 80, rows: 24, command: attach)
                try await after.read(until: "set-42")
                after.type("echo back-$kept\r")
                try await after.read(until: "back-42")
            }
        }

        @Test func claudeCodesOwnInterfaceIsDrawnAndAnswers() async throws {
            try await Sandbox.run(["Greet": [.reply(.text("Hello over SSH."))]]) { box in
                try ExternalTerminal.skipOnboarding(in: box)
                try await SSHServer.run(in: box) { sshd in
                    let command = "cd app && exec \(SSHConnection.quote(Sandbox.realCLI))"
                    let claude = try await sshd.connect().openTerminal(columns: 100, rows: 30, command: command)
                    // tmux plays the part of the phone's terminal emulator.
                    let tmux = "TMUX_TMPDIR=\(sshd.details.folder) tmux -u"
                    try await sshd.shell(
                        "touch drawn; \(tmux) new -d -x 100 -y 30 'stty raw -echo; tail -c +1 -f drawn'")
                    let drawn = try FileHandle(forWritingTo: URL(filePath: "\(box.home)/drawn"))
                    let drawing = Task {
                        while let data = try await claude.read() { try drawn.write(contentsOf: data) }
                    }
                    defer { drawing.cancel() }
                    @discardableResult func screen(showing text: String) async throws -> String {
                        try await eventually {
                            let screen = try await sshd.shell("\(tmux) capture-pane -p")
                            return screen.contains(text) ? screen : nil
                        }
                    }
                    try await screen(showing: "❯")
                    claude.type("Greet me")
                    try await screen(showing: "Greet me")
                    claude.type("\r")
                    let lines = try await screen(showing: "Hello over SSH.").split(separator: "\n")
                    #expect(lines.contains { $0 == String(repeating: "─", count: 100) })
                    #expect(try await box.model.lastPrompts() == ["Greet me"])
                }
            }
        }

        /// Types a line and returns what is shown up to the next prompt.
        @discardableResult
        private func enter(_ line: String, in shell: SSHChannel) async throws -> String {
            shell.type(line + "\r")
            return try await shell.read(until: "\u{1B}[?2004hready$ ")
        }

        private func colours(_ shell: SSHChannel) async throws {
            let shown = try await enter("echo $TERM $(tput colors); tput setaf 208; echo 橙; tput sgr0", in: shell)
            #expect(shown.contains("xterm-256color 256\r\n\u{1B}[38;5;208m橙"))
        }

        private func resizing(_ shell: SSHChannel) async throws {
            #expect(try await enter("stty size", in: shell).contains("27 91"))
            shell.type(#"sh -c 'trap "stty size; exit" WINCH; echo wait$((1))ng; while sleep 0.05; do :; done'"# + "\r")
            try await shell.read(until: "wait1ng")
            shell.resize(columns: 132, rows: 43)
            #expect(try await shell.read(until: "ready$ ").contains("43 132"))
        }

        private func interrupting(_ shell: SSHChannel) async throws {
            shell.type("sh -c 'echo sleep$((1))ng; exec sleep 600'\r")
            try await shell.read(until: "sleep1ng")
            shell.type("\u{3}")
            try await shell.read(until: "ready$ ")
            #expect(try await enter("echo status-$?", in: shell).contains("status-130"))
        }

        private func historyAndCompletion(_ shell: SSHChannel) async throws {
            try await enter("echo count-$((++count))", in: shell)
            try await enter("echo inside-$count >a-long-file-name", in: shell)
            #expect(try await enter("\u{1B}[A\u{1B}[A", in: shell).contains("count-2"))
            #expect(try await enter("cat a-lo\t", in: shell).contains("inside-1"))
        }

        private func pasting(_ shell: SSHChannel, on sshd: SSHServer) async throws {
            let text = (1...400).map { "line $\($0)\twith a tab, 日本語 and 🙂\n" }.joined()
            shell.type("\u{1B}[200~cat >pasted <<'END'\n\(text)END\u{1B}[201~\r")
            try await shell.read(until: "\u{1B}[?2004hready$ ")
            #expect(try await sshd.shell("cat pasted") == text)
        }

        private func vim(_ shell: SSHChannel, on sshd: SSHServer) async throws {
            try await enter("printf 'one\\ntwo\\nthree\\n' >note", in: shell)
            shell.type("vim -u NONE -N note\r")
            #expect(try await shell.read(until: "three").contains("\u{1B}[?1049h"))
            try await enter("\u{1B}OB\u{1B}OB\u{1B}OA\u{1B}OCrW:wq", in: shell)
            #expect(try await sshd.shell("cat note") == "one\ntWo\nthree\n")
        }

        /// Pushes to a repository behind this same sshd, so that git has to ask about the host and for the password.
        private func gitPrompts(_ shell: SSHChannel, on sshd: SSHServer) async throws {
            try await sshd.shell(
                """
                git init -q --bare far; git init -q -b main near; cd near
                git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Pushed
                git config core.sshCommand 'ssh -F none -o UserKnownHostsFile=~/hosts'
                git remote add origin ssh://127.0.0.1:\(sshd.details.port)/~/far
                """)
            shell.type("git -C near push origin main\r")
            try await shell.read(until: "(yes/no")
            shell.type("yes\r")
            try await shell.read(until: "assword: ")
            #expect(try await !enter(sshd.details.password, in: shell).contains("battery"))
            #expect(try await sshd.shell("git -C far log --format=%s main") == "Pushed\n")
            shell.type("git -C near pull origin main\r")
            try await shell.read(until: "assword: ")
            #expect(try await enter(sshd.details.password, in: shell).contains("Already up to date"))
        }
    }
}
