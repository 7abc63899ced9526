package dev.weft.toy;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.driver.Driver;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.device.Fence;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.stereotype.Component;

/** A firewall driver that keeps its policies in memory. No class of the product names it. */
@Component
@ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "toy")
class ToyFirewall implements FirewallDriver {

    @Driver(name = "toy", target = FirewallDriver.TARGET)
    @ConditionalOnProperty(name = "weft.firewall.driver", havingValue = "toy")
    @ConfigurationProperties("weft.firewall.toy")
    record Settings(String model) {}

    final Map<String, FirewallPolicy> policies = new ConcurrentHashMap<>();
    final AtomicReference<Runnable> afterNextRead = new AtomicReference<>(() -> {});
    private final Settings settings;

    ToyFirewall(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Map<FirewallPolicy, List<String>> differences(Collection<FirewallPolicy> wanted) {
        Map<FirewallPolicy, List<String>> differences = wanted.stream().collect(toMap(policy -> policy, this::compare));
        afterNextRead.getAndSet(() -> {}).run();
        return differences;
    }

    private List<String> compare(FirewallPolicy policy) {
        return Objects.equals(policies.get(policy.name()), policy.isClosed() ? null : policy)
                ? List.of()
                : List.of("the " + settings.model() + " holds something else");
    }

    @Override
    public List<Part> parts() {
        return List.of();
    }

    @Override
    public Map<String, Integer> otherVlans() {
        return Map.of();
    }

    @Override
    public void apply(FirewallPolicy policy, Fence fence) {
        fence.beforeWrite();
        policies.compute(policy.name(), (name, old) -> policy.isClosed() ? null : policy);
    }
}
