#!/usr/bin/env bash
# Run a command against a one-node Slurm that exists only for that command. Needs root, and
# Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail

# Own network, hostname, mounts and processes: nothing is reachable, and nothing is left behind.
if [ $$ != 1 ]; then
    exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi
export USER=root # as any login sets it
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # Slurm will not resolve names on a host with only 127.0.0.1

# The executor plugin drops SLURM_CONF, so the config has to be at the default path.
mount -t tmpfs tmpfs /etc/slurm
mount -t tmpfs -o mode=755 tmpfs /run
state=/run/slurm
mkdir -p /run/munge $state/controller $state/node
cat >/etc/slurm/slurm.conf <<CONFIG
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MinJobAge=600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=main Nodes=localhost Default=YES State=UP
CONFIG

head -c 128 /dev/urandom >$state/munge.key
chmod 400 $state/munge.key
munged --force --key-file $state/munge.key --log-file $state/munge.log --seed-file $state/munge.seed
slurmctld
slurmd
for _ in $(seq 60); do
    [ "$(sinfo --noheader --format %t)" = idle ] && break
    sleep 0.5
done
"$@"
