import ILSPresentation
import ILSScreens
import SwiftUI

/// The choice of a machine, and those that are asleep. It shows nothing with one server.
struct MachineFilter: View {
    @Bindable var machines: Machines

    var body: some View {
        if !machines.choices.isEmpty {
            ChoicePicker(title: "Machine", selection: $machines.filter, choices: machines.choices)
            ForEach(machines.notices, id: \.self) { notice in Note(notice, tone: .neutral) }
        }
    }
}
