package app;

@interface Named {}
