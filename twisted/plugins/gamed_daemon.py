from twisted.application.service import ServiceMaker

gamed = ServiceMaker("gamed", "gamed.service.tap", "Hosts multiplayer games.", "gamed")
