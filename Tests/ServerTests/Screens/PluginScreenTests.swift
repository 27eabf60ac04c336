import Foundation
import ILSPresentation
import ILSShared
import Testing

@testable import ILSScreens

struct PluginScreenTests {
    @Test func aPluginIsInstalledWithProgressSwitchedOffAndUninstalled() async throws {
        try await Phone.runWithGitHub { phone, gitHub in
            let (workspace, setup) = (try phone.workspace, try phone.workspace.setup)
            try await gitHub.publishMarketplace(
                Marketplace.officialRepository, name: "shop",
                plugins: ["name": "hello", "version": "1.0.0", "category": "fun"],
                ["name": "lint", "version": "1.0.0", "category": "testing"])
            let offers = PluginOffersModel(in: workspace)
            phone.show { await offers.marketplaces.run() }
            try await phone.wait { offers.marketplaces.offersOfficial }
            await offers.marketplaces.addOfficial()
            try await phone.wait { offers.categories.map(\.label) == ["All", "Fun", "Testing"] }
            offers.category = "fun"
            phone.show { await offers.run() }
            try await phone.wait { offers.list.items.map(\.id) == ["hello@shop"] }

            let offer = offers.list.items[0]
            let installing = phone.show { await offers.install(offer) }
            try await phone.wait { setup.progress(of: offer.id) != nil }
            await installing.value
            try await phone.wait { offers.list.items[0].isInstalled && setup.progress(of: offer.id) == nil }

            let plugins = PluginListModel(in: workspace)
            phone.show { await plugins.run() }
            try await phone.wait { plugins.list.state == .loaded }
            setup[isEnabled: plugins.list.items[0]] = false
            try await phone.wait { !plugins.list.items[0].isEnabled && setup.progress(of: offer.id) == nil }
            #expect(try await phone.box.loadedPlugins() == ["hello@shop 1.0.0 off"])
            setup.askToUninstall(plugins.list.items[0])
            await setup.confirm()
            #expect(try await phone.box.loadedPlugins() == [])

            offers.marketplaces.form.text = "acme/missing"
            await offers.marketplaces.add()
            #expect(offers.marketplaces.form.text == "acme/missing" && setup.failure(of: "acme/missing") != nil)
        }
    }
}
