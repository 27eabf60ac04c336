import Foundation
import HostSystem
import ILSMachine
import ILSPresentation
import ILSShared

/// `ils doctor`. It fails if a check finds a problem, but not for a warning.
struct DoctorCommand {
    let user: UserEnvironment

    func run() async throws {
        let settings = user.settings(from: (try? user.serverOptions(given: ServerOptions())) ?? ServerOptions())
        let diagnoses = await Doctor(folder: user.data, settings: settings).examine(port: await portCheck())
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

    private func portCheck() async -> Diagnosis {
        do {
            let options = try user.serverOptions(given: ServerOptions())
            if let address = try await ControlChannel(in: user.data).ask(.address) {
                return Doctor.listening(at: address)
            }
            let (socket, port) = try Network.listen(host: options.listenHost, port: options.listenPort)
            close(socket)
            return Diagnosis("port", "Port", detail: "\(port) is free. ILS is not running; `ils` starts it.")
        } catch let error as SystemError {
            let advice =
                "Stop the program that has it, or choose another \"port\" or \"host\" in \(user.data.configFile)."
            return Diagnosis("port", "Port", .problem, detail: error.description, advice: advice)
        } catch {
            return Diagnosis(
                "port", "Options", .problem, detail: "\(error)", advice: "Correct it, or ILS cannot start.")
        }
    }
}
