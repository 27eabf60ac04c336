import Foundation
import ILSSSH
import Testing

extension SSHLibraryTests {
    struct Forwarding {
        /// Answers only when the client has finished, so a half-closed connection must stay open.
        /// It ends with its input, since sshd leaves a command without a terminal running.
        private static let mirror = """
            import os, socketserver, sys, threading
            class Mirror(socketserver.StreamRequestHandler):
                def handle(self): self.wfile.write(self.rfile.read())
            socketserver.ThreadingTCPServer.request_queue_size = 64
            server = socketserver.ThreadingTCPServer(("127.0.0.1", 0), Mirror)
            print(server.server_address[1], flush=True)
            threading.Thread(target=server.serve_forever).start()
            sys.stdin.read()
            os._exit(0)
            """

        private static let clients = """
            import concurrent.futures, os, socket, sys
            def talk(size):
                data = os.urandom(size)
                with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as connection:
                    connection.sendall(data)
                    connection.shutdown(socket.SHUT_WR)
                    return connection.makefile("rb").read() == data
            print(sum(concurrent.futures.ThreadPoolExecutor(40).map(talk, [12 << 20, *range(0, 390_000, 10_000)])))
            """

        @Test func manyConnectionsPassThroughOnePort() async throws {
            try await SSHServer.run { sshd in
                let ssh = try await sshd.connect()
                let mirror = try await ssh.start("'\(Sandbox.python)' -c '\(Self.mirror)'")
                defer { mirror.finishInput() }
                let port = try #require(Int(await mirror.read(until: "\n").dropLast()))
                let forward = try await ssh.forward(port: port)
                let knock = "exec 3<>/dev/tcp/127.0.0.1/"
                try await sshd.shell("\(knock)\(forward.localPort); echo gone >&3")
                #expect(try await sshd.shell("'\(Sandbox.python)' -c '\(Self.clients)' \(forward.localPort)") == "40\n")
                #expect(forward.lastFailure == nil)
                #expect(
                    try await sshFailure { try await ssh.forward(localPort: forward.localPort, port: port) }.says(
                        "in use"))

                forward.close()
                let nowhere = try await ssh.forward(localPort: forward.localPort, port: 9)
                #expect(try await sshd.shell("\(knock)\(nowhere.localPort); cat <&3") == "")
                #expect(nowhere.lastFailure?.says("Nothing listens") == true)
                #expect(try await ssh.run("true").status == 0)

                let login = SSHLogin(
                    host: "127.0.0.1", port: nowhere.localPort, username: "me", credential: .interactive)
                #expect(try await sshFailure { try await SSHConnection.connect(login) }.says("closed the connection"))
            }
        }
    }
}
