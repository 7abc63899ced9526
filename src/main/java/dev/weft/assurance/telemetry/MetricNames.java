package dev.weft.assurance.telemetry;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Maps the metric names that senders use to signals. */
final class MetricNames {
    /** As Cumulus Linux documents them, after "nvswitch_". */
    private static final Map<Signal, String> CUMULUS = Map.ofEntries(
            Map.entry(Signal.RECEIVED_BYTES, "interface_if_in_octets"),
            Map.entry(Signal.SENT_BYTES, "interface_if_out_octets"),
            Map.entry(Signal.ERRORS, "interface_if_in_errors interface_if_out_errors"),
            Map.entry(Signal.DROPS, "interface_if_in_discards interface_if_out_discards"),
            Map.entry(Signal.BUFFER_DROPS, "interface_tc_tx_no_buffer_discard_uc"),
            Map.entry(Signal.ECN_MARKS, "interface_tc_tx_ecn_marked_tc"),
            Map.entry(Signal.PAUSES, "interface_sp_rx_pause interface_sp_tx_pause"),
            Map.entry(Signal.UP, "interface_oper_state"),
            Map.entry(Signal.SPEED_BITS, "interface_oper_aggregate_speed"),
            Map.entry(Signal.BUFFER_OCCUPANCY, "interface_shared_buffer_port_tc_curr_occupancy"),
            Map.entry(Signal.TEMPERATURE, "env_temp_current"),
            Map.entry(Signal.FAN_SPEED, "env_fan_cur_speed"),
            Map.entry(Signal.FAN_OK, "env_fan_state"),
            Map.entry(Signal.POWER, "env_psu_power"),
            Map.entry(Signal.POWER_OK, "env_psu_state"));

    /** The mlx5 driver's counters. Unconfirmed: that DOCA's telemetry service exports them under these names. */
    private static final Map<Signal, String> ADAPTERS = Map.of(
            Signal.RECEIVED_BYTES, "rx_bytes_phy",
            Signal.SENT_BYTES, "tx_bytes_phy",
            Signal.ERRORS, "rx_crc_errors_phy tx_errors_phy",
            Signal.DROPS, "rx_discards_phy tx_discards_phy",
            Signal.BUFFER_DROPS, "out_of_buffer",
            Signal.ECN_MARKS, "np_ecn_marked_roce_packets",
            Signal.PAUSES, "rx_prio3_pause tx_prio3_pause");

    /** Cumulus 5.15 deprecates the name on the right as a duplicate of the one on the left. Earlier releases send both. */
    private static final Map<String, String> DUPLICATES =
            Map.of("nvswitch_interface_ether_stats_octets", "nvswitch_interface_if_in_octets");

    private MetricNames() {}

    /** Returns the name under which a metric is stored, so that a counter with two names is counted only once. */
    static String canonical(String metric) {
        return DUPLICATES.getOrDefault(metric, metric);
    }

    static Map<String, Signal> with(List<TelemetrySettings.Alias> more) {
        Map<String, Signal> all = new HashMap<>();
        CUMULUS.forEach(
                (signal, names) -> Stream.of(names.split(" ")).forEach(name -> all.put("nvswitch_" + name, signal)));
        ADAPTERS.forEach((signal, names) -> Stream.of(names.split(" ")).forEach(name -> all.put(name, signal)));
        more.forEach(alias -> all.put(canonical(alias.name()), alias.signal()));
        return Map.copyOf(all);
    }
}
