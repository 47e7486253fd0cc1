"""
The packets of the classic Habbo protocol, in the unencrypted revision that the Nitro client speaks.

A packet is a u16 header and a body, behind a u32 length: the same as gamed's own. What a client
sends after the fields given here is skipped. Fields with defaults are ones that gamed has no use
for, and heights are decimal text.
"""
