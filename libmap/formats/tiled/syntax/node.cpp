#include "libmap/formats/tiled/syntax/node.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace libmap::tiled {

const std::string* Node::find(std::string_view attribute) const {
    for (const Attribute& candidate : attributes) {
        if (candidate.name == attribute) return &candidate.value;
    }
    return nullptr;
}

std::string_view Node::get(std::string_view attribute) const {
    const std::string* value = find(attribute);
    return value != nullptr ? std::string_view(*value) : std::string_view();
}

const Node* Node::child(std::string_view element) const {
    for (const Node& candidate : children) {
        if (candidate.name == element) return &candidate;
    }
    return nullptr;
}

Node* Node::child(std::string_view element) {
    return const_cast<Node*>(std::as_const(*this).child(element));
}

void Node::set(std::string_view attribute, std::string value) {
    for (Attribute& candidate : attributes) {
        if (candidate.name != attribute) continue;
        if (candidate.value != value) candidate = {attribute, std::move(value)};
        return;
    }
    attributes.push_back({attribute, std::move(value)});
}

void Node::unset(std::string_view attribute) {
    std::erase_if(attributes, [&](const Attribute& other) { return other.name == attribute; });
}

void Node::set_text(std::string content) {
    if (content == text.view()) return;
    text = Bytes(std::move(content));
    tail = {};
}

Node& Node::add(std::string_view element) { return children.emplace_back(Node{.name = element}); }

void Node::remove(std::string_view element) {
    std::erase_if(children, [&](const Node& other) { return other.name == element; });
}

bool is_layer(const Node& node) {
    return node.name == "layer" || node.name == "objectgroup" || node.name == "imagelayer" ||
           node.name == "group";
}

bool is_listed(std::string_view word, std::string_view words) {
    if (word.empty()) return false;
    for (auto at = words.find(word, 1); at != std::string_view::npos;
         at = words.find(word, at + 1)) {
        if (words[at - 1] == ' ' && words.substr(at + word.size()).starts_with(' ')) {
            return word.find(' ') == std::string_view::npos;
        }
    }
    return false;
}

bool has_inherited_values(const Node& node) {
    return node.find("template") != nullptr || node.find("source") != nullptr;
}

void replace_children(Node& parent, const std::function<bool(const Node&)>& is_member,
                      std::vector<Node> members, std::size_t position) {
    std::vector<Node> old = std::exchange(parent.children, {});
    std::unordered_map<const char*, std::size_t> old_index;
    for (std::size_t i = old.size(); i-- > 0;) {
        if (!is_member(old[i])) continue;
        position = i;
        if (!old[i].source.empty()) old_index[old[i].source.data()] = i;
    }
    parent.children.reserve(members.size());
    std::size_t next = 0;
    const auto keep_others_until = [&](std::size_t end) {
        for (; next < std::min(end, old.size()); ++next) {
            if (!is_member(old[next])) parent.children.push_back(std::move(old[next]));
        }
    };
    keep_others_until(position);
    for (Node& member : members) {
        const auto found = old_index.find(member.source.data());
        if (found != old_index.end()) keep_others_until(found->second);
        parent.children.push_back(std::move(member));
    }
    keep_others_until(old.size());
}

}  // namespace libmap::tiled
