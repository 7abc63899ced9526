package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Api;
import dev.weft.testing.StartedOperation;
import dev.weft.testing.TestTenant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Eight clients of one sandbox, each with a tenant of its own. */
record Clients(List<TestTenant> customers) {
    static final int COUNT = 8;

    static Clients of(Api sandbox) {
        return new Clients(
                Stream.generate(() -> TestTenant.of(sandbox)).limit(COUNT).toList());
    }

    TestTenant first() {
        return customers.get(0);
    }

    /** Creates this many VPCs with one subnet each, and returns how many became READY per second. */
    double create(int vpcs) {
        return Stopwatch.rate(COUNT, vpcs, client -> customers.get(client).readyVpc(TestTenant.WEB));
    }

    /** Makes VPCs and deletes them again, so that the JVM has compiled the path. */
    void warmUp(int vpcs) {
        Stopwatch.rate(COUNT, vpcs, client -> {
            TestTenant customer = customers.get(client);
            customer.delete(customer.readyVpc(TestTenant.WEB).vpcPath()).succeeds();
        });
    }

    /** Returns the seconds until the request's operation has stopped running, and then deletes its VPC. */
    double timeAndDelete(Supplier<StartedOperation> request) {
        List<StartedOperation> made = new ArrayList<>();
        double seconds = Stopwatch.seconds(() -> made.add(request.get()));
        assertThat(made.get(0).vpc().text("/status")).isEqualTo("READY");
        first().delete(made.get(0).vpcPath()).succeeds();
        return seconds;
    }
}
