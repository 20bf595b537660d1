#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace libmap {

/// What the maps of a batch share, such as parsed tilesets. Safe to use from several threads.
class Cache {
public:
    /// The `T` stored under `key`. The first caller makes it, as `make()`, while others wait.
    /// If `make` throws, nothing is stored. `make` may use the cache for other keys.
    template <class T, class Make>
    std::shared_ptr<const T> get(const std::string& key, const Make& make) {
        Slot& slot = slot_for(typeid(T), key);
        const std::scoped_lock lock(slot.mutex);
        if (!slot.value) slot.value = std::make_shared<const T>(make());
        return std::static_pointer_cast<const T>(slot.value);
    }

private:
    struct Slot {
        std::mutex mutex;
        std::shared_ptr<const void> value;
    };

    Slot& slot_for(std::type_index type, const std::string& key) {
        const std::scoped_lock lock(mutex_);
        return slots_[{type, key}];
    }

    std::mutex mutex_;
    std::map<std::pair<std::type_index, std::string>, Slot> slots_;
};

}  // namespace libmap
