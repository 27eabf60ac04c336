import SwiftUI

/// A full-width button. The prominent one has black text on orange, since white would have too little contrast.
struct WideButtonStyle: ButtonStyle {
    var isProminent = false
    @Environment(\.isEnabled) private var isEnabled

    func makeBody(configuration: Configuration) -> some View {
        configuration.label
            // A list's own style would draw the icon in the accent colour, which is also the background.
            .labelStyle(.titleAndIcon)
            .font(.headline)
            .padding(.horizontal, Theme.Space.small)
            .frame(maxWidth: .infinity, minHeight: Theme.tapSize)
            .foregroundStyle(foreground)
            .background(background(isPressed: configuration.isPressed), in: Theme.controlShape)
    }

    private var foreground: Color {
        guard isEnabled else { return Theme.disabledText }
        return isProminent ? Theme.canvas : Theme.text
    }

    private func background(isPressed: Bool) -> Color {
        guard isProminent && isEnabled else { return isPressed ? Theme.border : Theme.input }
        return isPressed ? Theme.pressedAccent : Theme.accent
    }
}
