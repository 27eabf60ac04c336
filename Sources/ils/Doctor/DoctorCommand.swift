import Foundation
import HostSystem
import ILSAccess
import ILSMachine
import ILSPresentation
import ILSShared

/// `ils doctor`. It fails if a check finds a problem, but not for a warning.
struct DoctorCommand {
    let user: UserEnvironment

    func run() async throws {
        let settings = user.settings(from: (try? user.serverOptions(given: ServerOptions())) ?? ServerOptions())
        let diagnoses = await Doctor(folder: user.data, settings: settings).examine(server: await serverChecks())
        Terminal.say(diagnoses.map(lines).joined(separator: "\n") + "\n")
        let verdict = DoctorWording.verdict(on: diagnoses)
        guard diagnoses.allSatisfy({ $0.status != .problem }) else { throw Failure(verdict) }
        Terminal.say(verdict)
    }

    private func lines(of diagnosis: Diagnosis) -> String {
        let (label, margin) = (diagnosis.status.label.text, String(repeating: " ", count: 9))
        let head = "\(label)\(margin.dropFirst(label.count))\(diagnosis.title): \(diagnosis.detail)"
        return head + (diagnosis.advice.map { "\n\(margin)\($0)" } ?? "")
    }

    private func serverChecks() async -> [Diagnosis] {
        let options: ServerOptions
        do { options = try user.serverOptions(given: ServerOptions()) } catch {
            return [
                Diagnosis("port", "Options", .problem, detail: "\(error)", advice: "Correct it, or ILS cannot start.")
            ]
        }
        let certificate = [certificateProblem(options)].compactMap(\.self)
        if let checks: [Diagnosis] = try? await ControlChannel(in: user.data).value(for: .serverChecks) {
            return checks + certificate
        }
        return [portCheck(options)] + certificate + [DoctorWording.check(of: nil)]
    }

    /// It reads the files, so it also finds what would stop the next start of a server that is running.
    private func certificateProblem(_ options: ServerOptions) -> Diagnosis? {
        do {
            let authority = CertificateAuthority(in: user.data)
            if case .ownCertificate = try options.encryption(), authority.exists {
                _ = try authority.issue(for: [], machine: "", now: Date())
            }
            return nil
        } catch {
            return Diagnosis(
                "certificate", "Certificate", .problem, detail: APIError.sentence(for: error),
                advice: "ILS cannot serve HTTPS until this is put right.")
        }
    }

    private func portCheck(_ options: ServerOptions) -> Diagnosis {
        do {
            let (socket, port) = try Network.listen(host: options.listenHost, port: options.listenPort)
            close(socket)
            return Diagnosis("port", "Port", detail: "\(port) is free. ILS is not running; `ils` starts it.")
        } catch {
            let advice =
                "Stop the program that has it, or choose another \"port\" or \"host\" in \(user.data.configFile)."
            return Diagnosis("port", "Port", .problem, detail: "\(error)", advice: advice)
        }
    }
}
