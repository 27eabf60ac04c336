// A mock of the API in App/ILS/Adapters/Camera.swift. It is only ever type-checked.
import ILSScreens
import SwiftUI

struct Camera: ViewModifier {
    @Binding var isPresented: Bool
    let taken: @MainActor (PickedFile) -> Void

    static var exists: Bool { false }

    static func requestAccess() async -> Bool { false }

    func body(content: Content) -> some View { content }
}
