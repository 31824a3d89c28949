package checked;

class Checked {}
