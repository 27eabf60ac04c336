import ClaudeCode
import HostSystem
import ILSShared

extension Doctor {
    func claudeChecks() async -> [Diagnosis] {
        let locator = settings.claudeLocator
        guard let program = await offload({ locator.locate() }) else {
            let advice = ClaudeAdvice.notFound(override: locator.override)
            let missing = Diagnosis("claude", "Claude Code", .problem, detail: "Not found.", advice: advice)
            return [missing, await settingsCheck(asking: nil)]
        }
        async let isLoggedIn = program.login(in: folder.emptyFolder).isLoggedIn
        let version = await versionCheck(of: program)
        let settings = await settingsCheck(asking: version.status == .problem ? nil : program)
        return await [version, loginCheck(isLoggedIn), settings]
    }

    private func versionCheck(of program: ClaudeProgram) async -> Diagnosis {
        do {
            let version = try await program.version(in: folder.emptyFolder)
            guard let problem = ClaudeVersion.problem(with: version) else {
                let detail = "Version \(version), at \(program.path). ILS needs \(ClaudeVersion.minimum) or later."
                return Diagnosis("claude", "Claude Code", detail: detail)
            }
            return Diagnosis(
                "claude", "Claude Code", .problem, detail: "Version \(version), at \(program.path).", advice: problem)
        } catch {
            return Diagnosis(
                "claude", "Claude Code", .problem, detail: "It does not run. \(error)",
                advice: "Install it again, or set ILS_CLAUDE to one that works.")
        }
    }

    private func loginCheck(_ isLoggedIn: Bool?) -> Diagnosis {
        switch isLoggedIn {
        case true?: Diagnosis("login", "Login", detail: "Claude Code has a login or an API key.")
        case false?: Diagnosis("login", "Login", .problem, detail: "Not logged in.", advice: ClaudeAdvice.logIn)
        case nil: Diagnosis("login", "Login", .warning, detail: "Claude Code did not say.", advice: ClaudeAdvice.logIn)
        }
    }

    private func settingsCheck(asking program: ClaudeProgram?) async -> Diagnosis {
        let home = settings.claudeHome
        var check = Diagnosis("claudeFolder", "Claude Code’s folder", detail: "\(home.folder).")
        guard await offload({ Files.exists(home.folder) }) else {
            check.detail = "\(home.folder) is made by the first session."
            return check
        }
        do {
            let bytes = try await offload {
                _ = try Files.names(in: home.folder)
                return try home.settings(at: .user).read() ?? []
            }
            guard let fault = await firstProblem(in: bytes, asking: program) else { return check }
            (check.status, check.detail) = (.warning, "\(home.settingsFile): \(fault)")
            check.advice = "Fix the file in Settings or in an editor."
        } catch {
            (check.status, check.detail) = (.problem, "\(error)")
            check.advice = "Make it a folder that your user can read and write."
        }
        return check
    }

    private func firstProblem(in bytes: [UInt8], asking program: ClaudeProgram?) async -> TextProblem? {
        let document: JSONDocument
        do { document = try JSONDocument(bytes) } catch { return error }
        guard let program, !document.root.children.isEmpty else { return nil }
        let reading = try? await folder.withScratchPath {
            try await program.reading(of: document.root, scratchFolder: $0)
        }
        return reading?.problems(in: document, placedIn: document).first
    }
}
