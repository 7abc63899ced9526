package dev.weft;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;

class ApstraFlowsLab extends VendorFlows {
    @Override
    DemoRacks racks() {
        return new DemoRacks(8, Vendor.APSTRA, false);
    }
}
