import ILSShared

extension Diagnosis.Status {
    public var label: StateLabel {
        switch self {
        case .ok: StateLabel(text: "OK", tone: .active)
        case .problem: StateLabel(text: "Problem", tone: .error)
        default: StateLabel(text: "Note", tone: .warning)
        }
    }

    /// An unknown status from a newer server counts as a warning.
    fileprivate var known: Self { self == .ok || self == .problem ? self : .warning }
}

public enum DoctorWording {
    public static let title = "Doctor"

    public static func verdict(on diagnoses: [Diagnosis]) -> String {
        let problems = diagnoses.count { $0.status == .problem }
        let warnings = diagnoses.count { $0.status.known == .warning }
        if problems > 0 { return "\(Wording.count(problems, "problem")) to fix." }
        return warnings > 0
            ? "ILS can run. There \(warnings == 1 ? "is" : "are") \(Wording.count(warnings, "note"))." : "All is well."
    }

    /// What needs attention comes first.
    public static func ordered(_ diagnoses: [Diagnosis]) -> [Diagnosis] {
        [.problem, .warning, .ok].flatMap { status in diagnoses.filter { $0.status.known == status } }
    }
}

extension DoctorWording {
    /// A check for each way in that is switched on.
    package static func checks(of access: RemoteAccess) -> [Diagnosis] {
        [Reach.tailscale, .network].map { $0.offer(in: access) }.filter(\.isOn).map { offer in
            let fingerprint = offer.id == .network ? access.lan?.fingerprint : nil
            let detail = fingerprint.map { "HTTPS, with the root certificate \($0)." } ?? offer.summary
            return Diagnosis(
                offer.id.rawValue, offer.id.title, offer.problem == nil ? .ok : .warning,
                detail: offer.problem == nil ? detail : "It is on, but needs attention.", advice: offer.problem)
        }
    }

    /// `settings` is nil while no server runs.
    package static func check(of settings: AlertSettings?) -> Diagnosis {
        guard let settings else {
            return Diagnosis(
                "alerts", "Alerts", .warning, detail: "Alerts are off while ILS is not running.",
                advice: "Start it with `ils`.")
        }
        if let problem = settings.apns?.problem {
            return Diagnosis(
                "alerts", "Alerts", .warning, detail: problem, advice: "Run `ils push setup`, and send a test alert.")
        }
        guard let notice = settings.offNotice else {
            return Diagnosis("alerts", "Alerts", detail: "A test alert has arrived.")
        }
        return Diagnosis(
            "alerts", "Alerts", .warning, detail: notice,
            advice: "On your phone, open Home and tap \(AlertWording.turnOn).")
    }
}
