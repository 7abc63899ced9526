package dev.weft.pool;

import dev.weft.net.Cidr;
import dev.weft.net.InvalidValue;
import dev.weft.net.Range;
import dev.weft.site.BorderPair;
import dev.weft.site.IdRanges;
import dev.weft.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Brings the pools in line with the site file at start-up. A value that has left its pool while in use stays with its
 * owner, and is dropped when it is released.
 */
@Component
class PoolStock implements SmartInitializingSingleton {

    private static final long MAX_RANGE_SIZE = 1 << 18;

    private record Stock(Pool pool, String space, Range range) {

        @Override
        public String toString() {
            return pool.id() + " (" + new Slot(space, range.first()) + " to " + new Slot(space, range.last()) + ")";
        }
    }

    private final JdbcClient db;
    private final TransactionTemplate transactions;
    private final List<Stock> stocks;

    PoolStock(JdbcClient db, TransactionTemplate transactions, Site site) {
        this.db = db;
        this.transactions = transactions;
        this.stocks = stocksOf(site);
        check(stocks);
    }

    private static List<Stock> stocksOf(Site site) {
        IdRanges ranges = site.pools();
        List<Stock> all = new ArrayList<>(List.of(
                new Stock(Pool.VRF_VLAN, Slot.VLAN, ranges.vrfVlans()),
                new Stock(Pool.SUBNET_VLAN, Slot.VLAN, ranges.subnetVlans()),
                new Stock(Pool.L3_VNI, Slot.VNI, ranges.l3Vnis()),
                new Stock(Pool.L2_VNI, Slot.VNI, ranges.l2Vnis())));
        for (BorderPair pair : site.borderPairs()) {
            all.add(new Stock(Pool.HANDOFF_VLAN, Slot.tagsOf(pair), pair.handoffVlans()));
        }
        for (Cidr block : ranges.handoffLinks()) {
            Range links = new Range(
                    Slot.link(block.first()).value(), Slot.link(block.last()).value());
            all.add(new Stock(Pool.HANDOFF_LINK, Slot.LINK, links));
        }
        for (Cidr block : ranges.publicAddresses()) {
            all.add(new Stock(
                    Pool.PUBLIC_ADDRESS,
                    Slot.PUBLIC,
                    new Range(block.first().value(), block.last().value())));
        }
        Map.of(Pool.RAIL_LINK, ranges.railLinks(), Pool.STORAGE_LINK, ranges.storageLinks())
                .forEach((pool, blocks) -> blocks.forEach(block -> all.add(new Stock(
                        pool,
                        Slot.POINT_TO_POINT,
                        new Range(block.first().value() / 2, block.last().value() / 2)))));
        if (ranges.pkeys() != null) {
            all.add(new Stock(
                    Pool.PKEY,
                    Slot.PKEY,
                    new Range(
                            ranges.pkeys().first().value(),
                            ranges.pkeys().last().value())));
        }
        if (site.serverNetworks() != null) {
            Cidr block = site.serverNetworks().management().addresses();
            all.add(new Stock(
                    Pool.MANAGEMENT_ADDRESS,
                    Slot.MANAGEMENT,
                    new Range(block.first().value() + 1, block.last().value() - 1)));
        }
        return all;
    }

    private static void check(List<Stock> stocks) {
        for (int i = 0; i < stocks.size(); i++) {
            Stock stock = stocks.get(i);
            if (stock.range().size() > MAX_RANGE_SIZE) {
                throw new InvalidValue("The pool " + stock + " has more than " + MAX_RANGE_SIZE + " values");
            }
            for (Stock earlier : stocks.subList(0, i)) {
                if (earlier.space().equals(stock.space()) && earlier.range().overlaps(stock.range())) {
                    throw new InvalidValue("The pools " + earlier + " and " + stock + " overlap");
                }
            }
        }
    }

    @Override
    public void afterSingletonsInstantiated() {
        transactions.executeWithoutResult(transaction -> {
            db.sql("LOCK TABLE pool_entry IN EXCLUSIVE MODE").update();
            db.sql("CREATE TEMPORARY TABLE declared (space text, value bigint, pool text) ON COMMIT DROP")
                    .update();
            for (Stock stock : stocks) {
                db.sql("INSERT INTO declared SELECT ?, generate_series(?, ?), ?")
                        .params(
                                stock.space(),
                                stock.range().first(),
                                stock.range().last(),
                                stock.pool().id())
                        .update();
            }
            db.sql("""
                    INSERT INTO pool_entry (space, value, pool) SELECT * FROM declared
                    ON CONFLICT (space, value) DO UPDATE SET pool = excluded.pool
                    WHERE pool_entry.pool IS DISTINCT FROM excluded.pool;
                    UPDATE pool_entry e SET pool = NULL WHERE pool IS NOT NULL
                      AND NOT EXISTS (SELECT FROM declared d WHERE (d.space, d.value) = (e.space, e.value));
                    DELETE FROM pool_entry WHERE pool IS NULL AND state = 'FREE';
                    ANALYZE pool_entry""").update();
        });
    }
}
