mod assets;
mod coming_back;
mod inspector;
mod literals;
mod window;
