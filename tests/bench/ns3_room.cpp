// Speed baseline: ns-3 carries a room's packet schedule, with no game and no netcode on top.
//
//   ns3_room CLIENTS SECONDS
//
// Each client sends 48 bytes at 60 Hz and is sent 100 bytes at 20 Hz, over its own
// UDP/IPv4 point-to-point link with 50 ms of one-way delay and 5% loss.
#include <ns3/core-module.h>
#include <ns3/internet-module.h>
#include <ns3/network-module.h>
#include <ns3/point-to-point-module.h>

#include <cstdio>
#include <string>

using namespace ns3;

namespace {

constexpr uint16_t port = 9;
long sent = 0;
long delivered = 0;

// NOLINTNEXTLINE(performance-unnecessary-value-param): ns-3 fixes the signature.
void drain(Ptr<Socket> socket) {
  while (socket->Recv()) ++delivered;
}

void send_every(const Ptr<Socket>& socket, uint32_t bytes, const Time& period) {
  socket->Send(Create<Packet>(bytes));
  ++sent;
  Simulator::Schedule(period, &send_every, socket, bytes, period);
}

Ptr<Socket> open_socket(const Ptr<Node>& node, Ipv4Address local, Ipv4Address remote) {
  auto socket = Socket::CreateSocket(node, UdpSocketFactory::GetTypeId());
  socket->Bind(InetSocketAddress(local, port));
  socket->Connect(InetSocketAddress(remote, port));
  socket->SetRecvCallback(MakeCallback(&drain));
  return socket;
}

void drop_five_percent(const Ptr<NetDevice>& device) {
  auto loss = CreateObject<RateErrorModel>();
  loss->SetUnit(RateErrorModel::ERROR_UNIT_PACKET);
  loss->SetRate(0.05);
  device->SetAttribute("ReceiveErrorModel", PointerValue(loss));
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: ns3_room CLIENTS SECONDS\n", stderr);
    return 2;
  }
  NodeContainer server(1);
  NodeContainer clients(std::stoi(argv[1]));
  InternetStackHelper stack;
  stack.SetIpv6StackInstall(false);
  stack.SetRoutingHelper(Ipv4StaticRoutingHelper());
  stack.Install(server);
  stack.Install(clients);

  PointToPointHelper link;
  link.SetDeviceAttribute("DataRate", StringValue("100Mbps"));
  link.SetChannelAttribute("Delay", StringValue("50ms"));
  link.DisableFlowControl();
  Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");  // simulated: no real socket opens

  for (uint32_t i = 0; i < clients.GetN(); ++i) {
    auto devices = link.Install(server.Get(0), clients.Get(i));
    drop_five_percent(devices.Get(0));
    drop_five_percent(devices.Get(1));
    auto ends = addresses.Assign(devices);
    addresses.NewNetwork();
    auto down = open_socket(server.Get(0), ends.GetAddress(0), ends.GetAddress(1));
    auto up = open_socket(clients.Get(i), ends.GetAddress(1), ends.GetAddress(0));
    Simulator::ScheduleNow(&send_every, up, 48, Seconds(1.0 / 60));
    Simulator::ScheduleNow(&send_every, down, 100, Seconds(1.0 / 20));
  }
  Simulator::Stop(Seconds(std::stod(argv[2])));
  Simulator::Run();
  Simulator::Destroy();
  std::printf("sent %ld, delivered %ld\n", sent, delivered);
}
