arguments: { text: Hello }
