/** The alarm clocks: retry tiers on Kafka, and the sweep behind them. */
package dev.corridor.retry;
