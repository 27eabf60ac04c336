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
