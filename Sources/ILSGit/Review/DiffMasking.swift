import Foundation
import ILSCore
import ILSShared

/// Hides the secrets in a changed file by the rules of the file browser.
struct DiffMasking {
    private static let everything = Self {
        $0.components(separatedBy: "\n").map { _ in SecretText.mask }.joined(separator: "\n")
    }

    /// Takes a whole file, and keeps its number of lines.
    private let mask: @Sendable (String) -> String

    private init(mask: @escaping @Sendable (String) -> String) { self.mask = mask }

    /// Nil if the file's name does not suggest that it holds secrets.
    init?(_ file: GitFile) {
        let paths = [file.path, file.oldPath].compactMap(\.self)
        if paths.contains(where: SecretFiles.hasSecretName) {
            self = .everything
        } else if paths.contains(where: SecretFiles.holdsVariables) {
            self.init { SecretPlaces.masked(dotenv: $0) }
        } else if paths.contains(where: SecretFiles.hasSettingsName) {
            self.init { SecretJSON.masked($0) }
        } else {
            return nil
        }
    }

    init?(ifPrivateKey patch: [String]) {
        guard patch.contains(where: { SecretFiles.isPrivateKey(Array($0.utf8.dropFirst())) }) else { return nil }
        self = .everything
    }

    /// Secrets are recognized by their location, so the patch should have the whole file as its context.
    func apply(to patch: [String]) -> [String] {
        var shown = patch
        for sign in "-+".unicodeScalars {
            let side = patch.indices.filter { [sign, " "].contains(patch[$0].unicodeScalars.first) }
            let text = side.map { String(patch[$0].unicodeScalars.dropFirst()) }.joined(separator: "\n")
            for (index, line) in zip(side, mask(text).components(separatedBy: "\n")) {
                shown[index] = String(patch[index].unicodeScalars.prefix(1)) + line
            }
        }
        return shown
    }
}
