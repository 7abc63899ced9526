package dev.weft;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;

class NvueFlowsLab extends VendorFlows {
    @Override
    DemoRacks racks() {
        return new DemoRacks(8, Vendor.NVUE, false);
    }
}
