from twisted.application.service import ServiceMaker

gamed = ServiceMaker("gamed", "gamed.tap", "Hosts multiplayer games.", "gamed")
