package dev.weft.driver.ndfc;

import dev.weft.domain.ethernet.FabricContract;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.platform.net.Asn;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.sim.FabricSimulator;

class NdfcContractTest extends FabricContract {
    @Override
    protected Vendor vendor() {
        return Vendor.NDFC;
    }

    @Override
    protected FabricDriver driverFor(FabricSimulator simulator) {
        return new NdfcDriver(SimulatedNdfc.settingsFor(simulator.url()), new Asn(65_000));
    }
}
