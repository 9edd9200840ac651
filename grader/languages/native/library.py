"""Names from the C++ standard library that the source rules need to recognise."""

CONTAINERS = frozenset(
    "array deque forward_list list map multimap multiset priority_queue queue set stack "
    "unordered_map unordered_multimap unordered_multiset unordered_set valarray vector".split()
)
# In `stringstream(text) >> word` a class looks like a function, so these are known by name.
CLASSES = CONTAINERS | frozenset(
    "bitset fstream function ifstream invalid_argument istream_iterator istringstream logic_error "
    "ofstream optional ostream_iterator ostringstream out_of_range pair regex runtime_error "
    "shared_ptr span string_view stringstream tuple unique_ptr variant".split()
)
FACTORIES = {
    "make_optional": "optional",
    "make_pair": "pair",
    "make_shared": "shared_ptr",
    "make_tuple": "tuple",
    "make_unique": "unique_ptr",
    "tie": "tuple",
    "to_array": "array",
}
# Other names for numbers, and members of `string`. So is every name that ends in _t.
NOT_CLASSES = frozenset(
    "byte const_iterator const_reverse_iterator difference_type fmtflags iostate iterator "
    "npos numeric_limits reverse_iterator size_type streamoff streamsize uint ulong ushort "
    "value_type".split()
)

HEADERS = (
    "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint "
    "cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator "
    "limits list map memory numeric optional queue random regex set sstream stack stdexcept string "
    "string_view tuple unordered_map unordered_set utility valarray variant vector".split()
)
