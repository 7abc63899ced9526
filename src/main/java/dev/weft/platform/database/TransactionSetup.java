package dev.weft.platform.database;

import org.springframework.boot.autoconfigure.transaction.TransactionManagerCustomizer;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;

/**
 * Makes code that runs outside a transaction return its connection to the pool after each statement. By default, Spring
 * keeps the connection until a {@code NOT_SUPPORTED} method returns, and those are the methods that wait for devices.
 */
@Component
class TransactionSetup implements TransactionManagerCustomizer<AbstractPlatformTransactionManager> {

    @Override
    public void customize(AbstractPlatformTransactionManager transactions) {
        transactions.setTransactionSynchronization(
                AbstractPlatformTransactionManager.SYNCHRONIZATION_ON_ACTUAL_TRANSACTION);
    }
}
