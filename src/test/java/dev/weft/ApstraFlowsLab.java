package dev.weft;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.testing.Customer;
import dev.weft.testing.Watch;
import org.junit.jupiter.api.Test;

class ApstraFlowsLab extends VendorFlows {
    @Override
    DemoRacks racks() {
        return new DemoRacks(8, Vendor.APSTRA, false);
    }

    @Test
    void aBlueprintWithStagedWorkIsNoEvidence() {
        Customer customer = Customer.of(api);
        sandbox.devices().frontend().tamper("stage-an-edit");

        assertThat(Watch.of(api).evidence(customer, "UNKNOWN").text("/unknown/0/detail"))
                .contains("netops");

        sandbox.devices().frontend().tamper("commit-by-hand");
        Watch.of(api).evidence(customer, "ISOLATED");
    }
}
