mod measures;
mod outputs;
