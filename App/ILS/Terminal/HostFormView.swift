import ILSPresentation
import ILSScreens
import SwiftUI

struct HostFormView: View {
    @Bindable var form: ProfileFormModel
    @Environment(\.dismiss) private var dismiss

    var body: some View {
        EditingFrame(
            title: form.isNew ? "New host" : "Edit host", hasUnsavedChanges: form.hasUnsavedChanges, canSave: true,
            isAsking: $form.isAskingToLeave, cancel: { form.cancel() }, save: { form.save() }, discard: { dismiss() },
            content: { sections }
        )
        .modifier(KeySheet(form: form))
        .modifier(Confirming(confirmation: form.confirmation))
    }

    @ViewBuilder private var sections: some View {
        ProblemSection(problem: form.problem)
        LoginSections(form: form)
        Section {
            TextField("Name (optional)", text: $form.name)
            Toggle(isOn: $form.usesTmux) { Text("Keep shells in tmux") }
        } footer: {
            Text("Where the host has tmux, a shell then outlives the connection.")
        }
        Section("Port forwards") {
            ForEach(form.forwards) { forward in
                Text(forward.label).font(Theme.code).swipeActions(edge: .trailing) {
                    Button("Remove", systemImage: "trash", role: .destructive) { form.remove(forward) }
                }
            }
            TextField("Port on the host", text: $form.newForward.port).keyboardType(.numberPad)
            if !form.newForward.isEmpty {
                TextField("Port on this phone, if another", text: $form.newForward.localPort).keyboardType(.numberPad)
                TextField("Machine, if not the host", text: $form.newForward.host).keyboardType(.URL).verbatimInput()
                Button("Add this forward", systemImage: "plus") { form.addForward() }
            }
        }
    }
}

/// Where to log in, as whom and with what.
struct LoginSections: View {
    @Bindable var form: ProfileFormModel

    var body: some View {
        Section {
            TextField("Host", text: $form.login.host).keyboardType(.URL).verbatimInput()
            LabeledContent("Port") {
                TextField("22", text: $form.login.port).keyboardType(.numberPad).multilineTextAlignment(.trailing)
            }
            TextField("User", text: $form.login.username).codeInput()
        }
        Section {
            Picker("Log in with", selection: $form.method) {
                ForEach(SSHProfile.Method.allCases, id: \.self) { method in Text(method.label).tag(method) }
            }
            .pickerStyle(.segmented)
            if form.method == .password { password } else { key }
        } footer: {
            if form.method == .password { Text(form.passwordNote) }
        }
        if let fingerprint = form.hostKey {
            Section("Host key") {
                Text(fingerprint).font(Theme.smallCode).textSelection(.enabled)
                Button(SSHWording.forgetKey, role: .destructive) { form.askToForgetHostKey() }
            }
        }
    }

    @ViewBuilder private var password: some View {
        SecureField("Password", text: $form.password)
        if form.hasSavedPassword { Button("Forget the saved password", role: .destructive) { form.forgetPassword() } }
    }

    @ViewBuilder private var key: some View {
        if !form.keys.isEmpty {
            Picker("Key", selection: $form.keyID) {
                Text("None").tag(UUID?.none)
                ForEach(form.keys) { key in Text(key.name).tag(UUID?.some(key.id)) }
            }
        }
        Button("Add a key", systemImage: "plus") { form.addKey() }
    }
}

/// Apply this to the screen. If it were applied to the form's sections, each of them would present the sheet.
struct KeySheet: ViewModifier {
    @Bindable var form: ProfileFormModel

    func body(content: Content) -> some View {
        content.sheet(item: $form.keyForm) { keyForm in KeyFormView(form: keyForm) }
    }
}
