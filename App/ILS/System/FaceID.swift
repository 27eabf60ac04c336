import ILSScreens
import LocalAuthentication

struct FaceID: OwnerCheck {
    var isPossible: Bool {
        var error: NSError?
        _ = LAContext().canEvaluatePolicy(.deviceOwnerAuthentication, error: &error)
        return error?.code != LAError.Code.passcodeNotSet.rawValue
    }

    nonisolated func confirm(reason: String) async -> Bool {
        (try? await LAContext().evaluatePolicy(.deviceOwnerAuthentication, localizedReason: reason)) == true
    }
}
