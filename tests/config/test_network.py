import ifaddr
import pytest

from config import network

GUID = "{846EE342-7039-11DE-9D20-806E6F6E6963}"


def unix(name, ip):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name), ifaddr.IP(("::1", 0, 0), 64, name)])


def windows(description, label, ip):
    return ifaddr.Adapter(GUID, description, [ifaddr.IP(ip, 24, label)])


@pytest.fixture
def announce(monkeypatch, capsys):
    def with_adapters(*adapters, host="0.0.0.0"):
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return network.announce_lan(host, 8000), capsys.readouterr().out.splitlines()

    return with_adapters


@pytest.mark.parametrize(
    "virtual",
    [
        *(unix(name, "10.0.3.2") for name in ("docker0", "lxdbr0", "bridge100", "utun3", "lo")),
        windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "10.0.3.2"),
        windows("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)", "10.0.3.2"),
        windows("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "10.0.3.2"),
    ],
    ids=lambda adapter: adapter.ips[0].nice_name,
)
def test_a_virtual_adapter_is_printed_but_never_put_in_invitations(announce, virtual):
    also = f"Also listening at http://10.0.3.2:8000 ({virtual.ips[0].nice_name}, probably virtual)"
    assert announce(virtual) == (None, [also])
    url = "http://192.168.1.7:8000"
    assert announce(virtual, unix("wlan0", "192.168.1.7")) == (
        url,
        [f"Others on this network can use {url}", also],
    )


@pytest.mark.parametrize(
    "real",
    [
        *(unix(name, "192.168.1.7") for name in ("en0", "wlp3s0", "br0")),
        windows("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.7"),
        windows("Realtek PCIe GbE Family Controller", "Local Area Connection", "192.168.1.7"),
        windows("Hyper-V Virtual Ethernet Adapter", "vEthernet (External)", "192.168.1.7"),
    ],
    ids=lambda adapter: adapter.ips[0].nice_name,
)
def test_a_real_adapter_comes_before_an_unknown_one_that_heads_its_own_network(announce, real):
    useless = unix("lo", "127.0.0.1"), unix("eth0", "169.254.3.3")
    url, lines = announce(*useless, unix("made0", "10.9.0.1"), real)
    assert url == "http://192.168.1.7:8000"
    assert lines[1:] == ["Also listening at http://10.9.0.1:8000 (made0)"]


def test_a_chosen_host_is_the_only_address(announce):
    wifi = unix("wlan0", "192.168.1.7")
    assert announce(wifi, host="127.0.0.1") == (None, [])
    assert announce(wifi, host="10.0.0.5")[0] == "http://10.0.0.5:8000"
