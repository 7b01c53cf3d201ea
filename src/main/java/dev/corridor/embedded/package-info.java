/** Real Kafka, Artemis and PostgreSQL for one machine, on loopback, with their data in one folder. */
package dev.corridor.embedded;
