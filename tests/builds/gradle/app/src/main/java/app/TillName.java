package app; interface TillName { String TEXT = "Till"; }
