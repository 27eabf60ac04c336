import Foundation

#if os(iOS)
    import CSSH2
#else
    import CLibSSH2
#endif

/// Answers keyboard-interactive prompts. libssh2 wants the answers before its callback returns, so the session's
/// thread, which has nothing else to do during a login, waits for the user.
final class Prompter: @unchecked Sendable {
    private let answer: (@Sendable (SSHChallenge) async throws -> [String])?
    private var password: String?
    private let condition = NSCondition()
    private var answers: [String]?
    private var knownFailure: (any Error)?

    init(password: String?, answer: (@Sendable (SSHChallenge) async throws -> [String])?) {
        self.password = password
        self.answer = answer
    }

    var failure: (any Error)? { condition.withLock { knownFailure } }

    func cancel() { settle(.failure(CancellationError())) }

    static func converse(in library: OpaquePointer, as user: String) -> Int32 {
        libssh2_userauth_keyboard_interactive_ex(library, user, user.byteCount) {
            title, titleLength, instruction, instructionLength, count, prompts, responses, context in
            let challenge = SSHChallenge(
                title: decode(title, Int(titleLength)), instruction: decode(instruction, Int(instructionLength)),
                prompts: (0..<Int(count)).compactMap { prompt(at: $0, in: prompts) })
            let session = Session.from(context)
            guard let answers = session.prompter?.respond(to: challenge) else {
                // Cut the connection, because empty answers would count as a failed login.
                session.wire.isCut = true
                return
            }
            for (index, answer) in answers.prefix(Int(count)).enumerated() {
                responses?[index].text = strdup(answer)
                responses?[index].length = UInt32(strlen(answer))
            }
        }
    }

    private func respond(to challenge: SSHChallenge) -> [String]? {
        guard let first = challenge.prompts.first else { return [] }
        if let password, challenge.prompts.count == 1, first.isSecret,
            answer == nil || first.text.lowercased().contains("password")
        {
            self.password = nil
            return [password]
        }
        let task = Task { [answer] in
            do {
                guard let answer else { throw SSHError.loginRefused("The host asks for more: “\(first.text.trimmed)”") }
                settle(.success(try await answer(challenge)))
            } catch {
                settle(.failure(error))
            }
        }
        defer { task.cancel() }
        return condition.withLock {
            while answers == nil, knownFailure == nil { condition.wait() }
            defer { answers = nil }
            return knownFailure == nil ? answers : nil
        }
    }

    private func settle(_ result: Result<[String], any Error>) {
        condition.withLock {
            switch result {
            case .success(let given): answers = given
            case .failure(let error): knownFailure = knownFailure ?? error
            }
            condition.signal()
        }
    }
}

private func decode(_ bytes: UnsafeRawPointer?, _ count: Int) -> String {
    String(decoding: UnsafeRawBufferPointer(start: bytes, count: bytes == nil ? 0 : count), as: UTF8.self)
}

/// libssh2 1.11 widened the length in this struct and kept its file name, so the header may not match what is loaded.
private func prompt(at index: Int, in list: UnsafeRawPointer?) -> SSHChallenge.Prompt? {
    let word = MemoryLayout<Int>.size
    let lengthSize = libssh2_version(0x01_0B00) == nil ? 4 : word
    let stride = (word + lengthSize + word) / word * word
    guard let entry = list?.advanced(by: index * stride) else { return nil }
    let text = decode(entry.load(as: UnsafeRawPointer?.self), Int(entry.load(fromByteOffset: word, as: UInt32.self)))
    return SSHChallenge.Prompt(text: text, isSecret: entry.load(fromByteOffset: word + lengthSize, as: UInt8.self) == 0)
}
