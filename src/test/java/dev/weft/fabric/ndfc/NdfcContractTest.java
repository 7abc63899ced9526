package dev.weft.fabric.ndfc;

import dev.weft.device.Tls;
import dev.weft.fabric.FabricContract;
import dev.weft.fabric.FabricDriver;
import dev.weft.net.Asn;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.sim.FabricSimulator;

class NdfcContractTest extends FabricContract {
    @Override
    protected Vendor vendor() {
        return Vendor.NDFC;
    }

    @Override
    protected FabricDriver driverFor(FabricSimulator simulator) {
        return new NdfcDriver(
                new NdfcSettings(
                        simulator.url(), "frontend", "weft", "simulated", null, "local", new Tls(null, null, null)),
                new Asn(65_000));
    }
}
