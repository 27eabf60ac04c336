import ILSGate
import ILSPresentation
import ILSShared

extension ScopeSelection {
    /// An editor for a file that exists once in each scope. The file is nil while its scope lacks a project.
    @HTMLBuilder func fileEditor(
        for file: ConfigText?, at path: String, @HTMLBuilder fields: (ConfigText) -> HTML
    ) -> HTML {
        scopeTabs()
        if scope != .user { projectPicker() }
        if let file {
            Tag.small(.class("wrapped")) {
                "\(scope.explanation) "
                Tag.code { file.path }
            }
            Component.caution(file.caution)
            Component.guardedForm(link(path), button: "Save changes") {
                EditConflict.field(revision: file.revision)
                fields(file)
            }
        } else {
            Component.empty(.noProjectChosen)
        }
    }
}

extension Call {
    /// What a `ScopeSelection.fileEditor` has sent.
    func configUpdate(revision: String) -> ConfigUpdate {
        ConfigUpdate(scope: scope, projectId: projectID, text: posted("text"), revision: revision)
    }
}
